import java.io.File;
import java.io.IOException;
import org.eclipse.jifa.analysis.listener.ProgressListener;
import org.eclipse.jifa.common.domain.exception.CommonException;
import org.eclipse.jifa.gclog.event.GCEvent;
import org.eclipse.jifa.gclog.parser.GCLogAnalyzer;

/** The events and phases that its own pause statistics are made of. */
final class JifaAdapter {
  public static void main(String[] arguments) throws IOException {
    Pauses.serve(JifaAdapter::read);
  }

  private static Pauses read(File log) throws Exception {
    Pauses pauses = new Pauses();
    try {
      for (GCEvent event : new GCLogAnalyzer(log, ProgressListener.NoOpProgressListener).parse().getGcEvents()) {
        event.pauseEventOrPhasesDo(pause -> pauses.add(pause.getPause()));
      }
    } catch (CommonException | IllegalStateException refusal) {
      throw new Pauses.Refusal(refusal);
    }
    return pauses;
  }
}
