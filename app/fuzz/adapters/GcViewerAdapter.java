import com.tagtraum.perf.gcviewer.imp.DataReaderException;
import com.tagtraum.perf.gcviewer.imp.DataReaderFacade;
import com.tagtraum.perf.gcviewer.model.GCEvent;
import com.tagtraum.perf.gcviewer.model.GcResourceFile;
import java.io.File;
import java.io.IOException;
import java.util.Iterator;

/** Its GC events, without the stopped times that its headline figure adds. */
final class GcViewerAdapter {
  public static void main(String[] arguments) throws IOException {
    Pauses.serve(GcViewerAdapter::read);
  }

  private static Pauses read(File log) throws Pauses.Refusal {
    Iterator<?> events;
    try {
      events = new DataReaderFacade().loadModel(new GcResourceFile(log)).getStopTheWorldEvents();
    } catch (DataReaderException refusal) {
      throw new Pauses.Refusal(refusal);
    }
    Pauses pauses = new Pauses();
    boolean joinsPhases = false;
    while (events.hasNext()) {
      Object next = events.next();
      if (next instanceof GCEvent) {
        GCEvent event = (GCEvent) next;
        pauses.add(event.getPause() * 1e3);
        // A cycle of ZGC is one event.
        joinsPhases |= !event.getPhases().isEmpty();
      }
    }
    if (joinsPhases) {
      pauses.keepOnlyTheTotal();
    }
    return pauses;
  }
}
