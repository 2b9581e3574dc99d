import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.logging.LogManager;

/** What a parser found in one log. A figure that it defines in another way is null. */
final class Pauses {
  interface Parser {
    Pauses read(File log) throws Exception;
  }

  /** The parser's own way of saying that it will not read a log. */
  static final class Refusal extends Exception {
    Refusal(Throwable cause) {
      super(cause);
    }
  }

  Long count = 0L;
  Double totalMs = 0.0;
  Double maxMs = 0.0;
  Long fullCount;

  void add(double milliseconds) {
    count++;
    totalMs += milliseconds;
    maxMs = Math.max(maxMs, milliseconds);
  }

  /** For a log in which the parser's events are not pauses one for one. */
  void keepOnlyTheTotal() {
    count = null;
    maxMs = null;
  }

  /** Answers each path on standard input with one line of JSON. */
  static void serve(Parser parser) throws IOException {
    LogManager.getLogManager().reset();
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader paths = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String path = paths.readLine(); path != null; path = paths.readLine()) {
      answers.println(answer(parser, new File(path)));
      answers.flush();
    }
  }

  private static String answer(Parser parser, File log) {
    try {
      Pauses found = parser.read(log);
      return String.format("{\"pause_count\":%s,\"pause_total_ms\":%s,\"pause_max_ms\":%s,\"full_count\":%s}",
          found.count, found.totalMs, found.maxMs, found.fullCount);
    } catch (Refusal refusal) {
      return failure("error", refusal.getCause());
    } catch (Exception | StackOverflowError | OutOfMemoryError crash) {
      return failure("crash", crash);
    }
  }

  private static String failure(String key, Throwable thrown) {
    String text = thrown + (thrown.getStackTrace().length > 0 ? " at " + thrown.getStackTrace()[0] : "");
    return "{\"" + key + "\":\"" + text.replaceAll("[^ -~]|[\"\\\\]", " ") + "\"}";
  }
}
