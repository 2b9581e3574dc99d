import com.microsoft.gctoolkit.GCToolKit;
import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.event.generational.ConcurrentModeFailure;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.event.generational.ParNewPromotionFailed;
import com.microsoft.gctoolkit.event.jvm.JVMEvent;
import com.microsoft.gctoolkit.event.zgc.ZGCCollection;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import com.microsoft.gctoolkit.message.ChannelName;
import com.microsoft.gctoolkit.message.DataSourceChannel;
import com.microsoft.gctoolkit.message.DataSourceParser;
import com.microsoft.gctoolkit.message.JVMEventChannel;
import com.microsoft.gctoolkit.message.JVMEventChannelListener;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;

/** Its pause events and the pause phases of ZGC, over channels that need no message bus. */
final class GcToolKitAdapter {
  public static void main(String[] arguments) throws IOException {
    Pauses.serve(GcToolKitAdapter::read);
  }

  private static final class Lines implements DataSourceChannel {
    private final List<DataSourceParser> parsers = new ArrayList<>();

    @Override
    public void registerListener(DataSourceParser parser) {
      parsers.add(parser);
    }

    @Override
    public void publish(ChannelName channel, String line) {
      parsers.forEach(parser -> parser.receive(line));
    }

    @Override
    public void close() {}
  }

  private static final class Events implements JVMEventChannel {
    private final Pauses pauses = new Pauses();
    private boolean splitsPauses;

    @Override
    public void registerListener(JVMEventChannelListener listener) {}

    @Override
    public void publish(ChannelName channel, JVMEvent event) {
      if (event instanceof GenerationalGCPauseEvent || event instanceof G1GCPauseEvent) {
        pauses.add(event.getDuration() * 1e3);
        // A pause that turns full is two events.
        splitsPauses |= event instanceof ParNewPromotionFailed || event instanceof ConcurrentModeFailure;
      } else if (event instanceof ZGCCollection) {
        ZGCCollection cycle = (ZGCCollection) event;
        Stream.of(cycle.getPauseMarkStartDuration(), cycle.getPauseMarkEndDuration(), cycle.getPauseRelocateStartDuration())
            .filter(milliseconds -> milliseconds > 0)
            .forEach(pauses::add);
      }
    }

    @Override
    public void close() {}
  }

  private static Pauses read(File path) throws Pauses.Refusal {
    Lines lines = new Lines();
    Events events = new Events();
    GCToolKit kit = new GCToolKit();
    kit.loadDataSourceChannel(lines);
    kit.loadJVMEventChannel(events);
    SingleGCLogFile log = new SingleGCLogFile(path.toPath());
    try {
      // With no aggregation loaded, this chooses the parsers and leaves it to us to feed them.
      kit.analyze(log);
      try (Stream<String> all = log.stream()) {
        all.forEach(line -> lines.publish(ChannelName.DATA_SOURCE, line));
      }
    } catch (IOException | ServiceConfigurationError refusal) {
      throw new Pauses.Refusal(refusal);
    }
    if (events.splitsPauses) {
      events.pauses.keepOnlyTheTotal();
    }
    return events.pauses;
  }
}
