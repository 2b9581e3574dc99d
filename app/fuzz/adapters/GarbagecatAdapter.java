import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.eclipselabs.garbagecat.domain.JvmRun;
import org.eclipselabs.garbagecat.service.GcManager;

/** Its blocking events, as `garbagecat -p` finds them. They are in whole microseconds. */
final class GarbagecatAdapter {
  public static void main(String[] arguments) throws IOException {
    Pauses.serve(GarbagecatAdapter::read);
  }

  private static Pauses read(File log) throws Pauses.Refusal {
    GcManager manager = new GcManager();
    try {
      manager.store(manager.preprocess(Files.readAllLines(log.toPath())), false);
    } catch (IOException | org.eclipselabs.garbagecat.domain.TimeWarpException refusal) {
      throw new Pauses.Refusal(refusal);
    }
    JvmRun run = manager.getJvmRun(null, 0);
    Pauses pauses = new Pauses();
    pauses.count = (long) run.getBlockingEventCount();
    pauses.totalMs = run.getDurationTotal() / 1e3;
    pauses.maxMs = run.getDurationMax() / 1e3;
    return pauses;
  }
}
