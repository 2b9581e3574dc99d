#include "emitters/json/event_writer.h"

namespace gcsmith {
namespace {

void begin_header(JsonLines& json) {
  using std::string_view_literals::operator""sv;
  json.begin_line();
  json("event", "header"sv);
  json("format", event_format);
  json("version", Count{event_format_version});
  json("gcsmith", std::string_view(GCSMITH_VERSION));
}

}  // namespace

EventWriter::EventWriter(ByteSink& sink) : json_(sink) {
  begin_header(json_);
  json_.end_line();
}

TruthFile::TruthFile(ByteSink& sink, const RunDescription& run) : json_(sink) {
  begin_header(json_);
  json_("scenario", run.scenario);
  json_("seed", Count{run.seed});
  json_("flags", run.gc_flags);
  json_("hazards", run.hazards);
  json_.object("shown", [&] { json_("flags", run.logging_flags); });
  json_.end_line();
}

void TruthFile::end(const JvmExit& exit, const Shown& shown, Count lines) {
  write_line(exit, shown, [&] {
    json_.object("summary", [&] {
      write_expectation(json_, expectation_);
      json_("lines", lines);
    });
  });
}

void write_expectation(JsonLines& json, const Expectation& expectation) {
  write_pause_figures(json, expectation.certain);
  if (expectation.doubtful.pause_count > 0)
    json.object("doubtful", [&] { write_pause_figures(json, expectation.doubtful); });
}

void write_pause_figures(JsonLines& json, const Summary& summary) {
  if (summary.has_pause_times()) {
    json("pause_count", Count{summary.pause_count});
    json("pause_total_ms", in_ms(summary.pause_total));
    json("pause_max_ms", in_ms(summary.pause_max));
  } else {
    for (const std::string_view key : {"pause_count", "pause_total_ms", "pause_max_ms"}) json.null(key);
  }
  json("full_count", Count{summary.full_count});
  if (summary.stall_count == 0) return;
  json("stall_count", Count{summary.stall_count});
  json("stall_total_ms", in_ms(summary.stall_total));
}

}  // namespace gcsmith
