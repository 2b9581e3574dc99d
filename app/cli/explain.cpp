#include "app/cli/log_inputs.h"
#include "app/cli/subject.h"
#include "app/diagnose.h"
#include "app/files/output_file.h"
#include "app/narrated_run.h"
#include "app/quoting_reader.h"
#include "emitters/explain/walkthrough.h"
#include "validators/read/line_anatomy.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith explain [LOG | SCENARIO] [OPTIONS] [-- JAVA_FLAGS]

Labels the fields of a GC log, says what follows from them, and ends with a diagnosis. With no operand it reads
standard input. For a scenario it also gives the rule behind each collection, and tries out its own advice.

  gcsmith explain textbook --lang zh
  gcsmith explain gc.log --diagnosis
)";

constexpr auto explain_options = std::to_array<Option>({
    language_option,
    {"line", "N", "explain only this line, and the pause that it is part of"},
    {"diagnosis", nullptr, "give only the diagnosis"},
    {"json", nullptr, "give only the diagnosis, as one line of JSON"},
});

class Explainer {
 public:
  explicit Explainer(const Options& options)
      : options_(options),
        style_{read_language(options), wants_colour(),
               options.integer("line", 1, Count::limit - 1).value_or(0)},
        walkthrough_(out_, lines_, style_) {}

  void explain_log() {
    EpisodeFinder finder([this](const Episode& episode) { comment(episode); });
    EventFanOut sinks(walks() ? std::vector<EventSink*>{&overview_, &diagnosis_, &finder}
                              : std::vector<EventSink*>{&overview_, &diagnosis_});
    QuotingReader reader(sinks, lines_, walks() ? &dissector_ : nullptr);
    read_logs(options_.operands().empty() ? Arguments{"-"} : options_.operands(), reader);
    conclude(diagnose_log(diagnosis_, reader.reader()), false);
  }

  void explain_scenario(const RunRequest& request) {
    // Nobody reads more than this.
    struct Start final : ByteSink {
      void write(std::string_view bytes) override {
        is_cut |= text.size() > (std::size_t{32} << 20U) && text.back() == '\n';
        if (!is_cut) text += bytes;
      }
      std::string text;
      bool is_cut = false;
    } log;
    NarratedRun run(
        request.scenario, request.settings, log,
        [&](const Episode& episode) {
          if (walks() && !log.is_cut) comment(episode);
        },
        false);
    tell_set_up(request, run.simulation());
    run.run({&overview_, &diagnosis_});
    if (walks()) {
      EventSink nowhere;
      std::string_view rest = log.text;
      QuotingReader(nowhere, lines_, &dissector_).read("log", [&](std::span<char> buffer) {
        const std::size_t count = rest.copy(buffer.data(), buffer.size());
        rest.remove_prefix(count);
        return count;
      });
    }
    conclude(style_.only_line != 0 ? Diagnosed{}
                                   : diagnose_scenario(diagnosis_, overview_, run.simulation(),
                                                       request.scenario, request.settings),
             log.is_cut);
  }

 private:
  [[nodiscard]] bool walks() const { return !options_.has("diagnosis") && !options_.has("json"); }

  void comment(const Episode& episode) {
    if (episode.line > 0) walkthrough_.add_comment(episode.line, comment_on(episode, walkthrough_.words()));
  }

  void conclude(const Diagnosed& diagnosed, bool is_cut) {
    if (style_.only_line > lines_.count())
      throw InputError("--line: there are only {} lines", lines_.count());
    if (walks()) walkthrough_.finish();
    if (style_.only_line != 0) return;
    if (is_cut && walks()) walkthrough_.print_note("lines.cut");
    const WordedDiagnosis worded = diagnosed.worded(walkthrough_.words());
    options_.has("json") ? out_.write(diagnosis_json(diagnosed.conclusion, diagnosed.trials, worded))
                         : walkthrough_.print_diagnosis(overview_.pauses, worded);
  }

  const Options& options_;
  WalkthroughStyle style_;
  OutputFile out_{"-"};
  RecentLines lines_;
  Walkthrough walkthrough_;
  LineDissector dissector_{[this](const LineAnatomy& line) { walkthrough_.add_line(line); }};
  Overview overview_;
  Diagnosis diagnosis_;
};

}  // namespace

ExitStatus explain(const Arguments& arguments) {
  const auto [own, java_words] = split_at_dashes(arguments);
  const auto options = Options::read(own, usage, joined(explain_options, run_options));
  if (!options) return done;
  options->forbid_together("line", "diagnosis");
  options->forbid_together("line", "json");
  Explainer explainer(*options);
  if (names_a_scenario(*options)) {
    RunRequest request(*options, java_words, false);
    request.settle_start();
    explainer.explain_scenario(request);
  } else {
    forbid_run_options(*options, java_words);
    explainer.explain_log();
  }
  return done;
}

}  // namespace gcsmith::cli
