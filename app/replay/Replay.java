import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays a scenario on a real JVM, one millisecond of application time to a tick.
 *
 * <p>The plan comes on standard input as 64-bit numbers, in the order in which they are read here, so that no
 * parser lives in the heap under test. It ends by printing "result TICKS [OutOfMemoryError's message]".
 */
final class Replay {
  private static final long TICK_NANOS = 1_000_000;
  private static final int IMMORTAL_LISTS = 256; // many chains, so that GC threads can share the work
  private static final int ALLOCATE = 0;
  private static final int FREE = 1;
  private static final long STEP_OVERHEAD = 40; // which a scenario adds to the length of a step's array
  private static final double TABLE_REACH = 16;

  /** Links point from newer to older, so dead old objects keep nothing young alive. */
  private static final class Node {
    final Node older;
    final byte[] payload;

    Node(Node older, byte[] payload) {
      this.older = older;
      this.payload = payload;
    }
  }

  private static final class Stream {
    final long[] sizes = table();
    final long[] lifetimes = table();
    final long[] rates = table(); // pairs of a tick and the bytes per second from then on
    int nextRate;
    long rate;
    long creditMillibytes;
    long size = drawSize();

    void allocate(int tick) {
      for (; nextRate < rates.length && rates[nextRate] <= tick; nextRate += 2) {
        rate = rates[nextRate + 1];
      }
      for (creditMillibytes += rate; creditMillibytes >= size * 1000; size = drawSize()) {
        creditMillibytes -= size * 1000;
        push(wheel, drawSlot(tick, lifetimes), size - overheadBytes);
      }
    }

    long drawSize() {
      return (Math.max(Math.round(draw(sizes)), overheadBytes) + 7) & ~7L;
    }
  }

  private static final class Step {
    final long tick = next();
    final long kind = next();
    final int name = (int) next();
    final long count = next();
    final long[] sizes = table();
    final long[] lifetimes = table();

    void run() {
      if (kind == FREE) {
        named[name] = null;
      } else if (kind != ALLOCATE) {
        System.gc();
      }
      for (long each = 0; kind == ALLOCATE && each < count; each++) {
        boolean isKept = lifetimes.length == 0;
        push(isKept ? named : wheel, isKept ? name : drawSlot((int) tick, lifetimes),
            Math.max(Math.round(draw(sizes)) - STEP_OVERHEAD, 0));
      }
    }
  }

  private static DataInputStream plan;
  private static long randomState;
  private static long overheadBytes; // of a Node and an array's header on this JVM
  private static int lastTick;
  private static Node[] wheel; // wheel[t] holds the objects that die at tick t
  private static Node[] named;

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    plan = new DataInputStream(new BufferedInputStream(System.in));
    randomState = next();
    overheadBytes = next();
    lastTick = (int) next();
    wheel = new Node[lastTick + 1 + IMMORTAL_LISTS];
    named = new Node[(int) next()];
    Stream[] streams = new Stream[(int) next()];
    for (int index = 0; index < streams.length; index++) {
      streams[index] = new Stream();
    }
    Step[] steps = new Step[(int) next()];
    for (int index = 0; index < steps.length; index++) {
      steps[index] = new Step();
    }

    // All that pacing and exiting need is loaded now, for the heap may be full later.
    Report report = new Report();
    Runtime runtime = Runtime.getRuntime();
    Class.forName("java.lang.Shutdown");
    new OutOfMemoryError().getMessage();
    LockSupport.parkNanos(1);

    String failure = null;
    int tick = 0;
    int nextStep = 0;
    try {
      for (long deadline = System.nanoTime();; tick++) {
        wheel[tick] = null;
        while (nextStep < steps.length && steps[nextStep].tick == tick) {
          steps[nextStep++].run();
        }
        if (tick == lastTick) {
          break;
        }
        for (Stream stream : streams) {
          stream.allocate(tick);
        }
        deadline = waitUntil(deadline + TICK_NANOS);
      }
    } catch (OutOfMemoryError error) {
      failure = error.getMessage();
    }
    report.print(tick, failure);
    runtime.halt(0); // unlike a return from main, it allocates nothing and so adds no GC
  }

  /** Prints without allocating. */
  private static final class Report {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private final byte[] line = new byte[256];
    private int length;

    Report() throws IOException {
      out.write(line, 0, 0);
      append("\nresult ");
    }

    void print(int ticks, String failure) throws IOException {
      for (int unit = 100_000_000; unit > 0; unit /= 10) {
        line[length++] = (byte) ('0' + ticks / unit % 10);
      }
      line[length++] = ' ';
      if (failure != null) {
        append(failure);
      }
      line[length++] = '\n';
      out.write(line, 0, length);
    }

    private void append(String text) {
      for (int index = 0; index < text.length() && length < line.length - 1; index++) {
        line[length++] = (byte) text.charAt(index);
      }
    }
  }

  private static void push(Node[] lists, int index, long payloadBytes) {
    byte[] payload = new byte[(int) payloadBytes];
    lists[index] = new Node(lists[index], payload);
  }

  /** The tick at which the object dies, or an immortal list if it outlives the run. */
  private static int drawSlot(int tick, long[] micros) {
    double death = micros.length == 0 ? Double.POSITIVE_INFINITY : tick + Math.max(1, draw(micros) / 1000 + 0.5);
    return death < lastTick + 1 ? (int) death : lastTick + 1 + tick % IMMORTAL_LISTS;
  }

  /** Entry i is the value that a share exp(-i * step) of draws lies above, so long tails keep their detail. */
  private static double draw(long[] quantiles) {
    if (quantiles.length == 1) {
      return quantiles[0];
    }
    randomState = randomState * 6364136223846793005L + 1442695040888963407L;
    double depth = -Math.log(1 - (randomState >>> 11) * 0x1p-53);
    double place = Math.min(depth / TABLE_REACH, 0.999999) * (quantiles.length - 1);
    int below = (int) place;
    return quantiles[below] + (place - below) * (quantiles[below + 1] - quantiles[below]);
  }

  /** Returns when the next tick starts. A missed deadline moves, so lost time is never made up. */
  private static long waitUntil(long deadline) {
    long now = System.nanoTime();
    if (now >= deadline) {
      return now;
    }
    LockSupport.parkNanos(deadline - now);
    now = System.nanoTime();
    return now - deadline < TICK_NANOS / 2 ? deadline : now;
  }

  private static long[] table() {
    long[] values = new long[(int) next()];
    for (int index = 0; index < values.length; index++) {
      values[index] = next();
    }
    return values;
  }

  private static long next() {
    try {
      return plan.readLong();
    } catch (IOException error) {
      throw new IllegalStateException("the plan is cut short", error);
    }
  }
}
