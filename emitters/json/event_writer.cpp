#include "emitters/json/event_writer.h"

namespace gcsmith {

EventWriter::EventWriter(ByteSink& sink) : json_(sink) {
  begin_header();
  json_.end_line();
}

EventWriter::EventWriter(ByteSink& sink, const RunDescription& run, LogWriter& log)
    : json_(sink), log_(&log) {
  begin_header();
  json_("scenario", run.scenario);
  json_("seed", Count{run.seed});
  json_("flags", run.gc_flags);
  json_.object("shown", [&] { json_("flags", run.logging_flags); });
  json_.end_line();
}

void EventWriter::begin_header() {
  using std::string_view_literals::operator""sv;
  json_.begin_line();
  json_("event", "header"sv);
  json_("format", event_format);
  json_("version", Count{event_format_version});
  json_("gcsmith", std::string_view(GCSMITH_VERSION));
}

void EventWriter::write_pauses(const Stop& stop) {
  const Shown& shown = log_->shown();
  describe(json_, shown);

  const Stop regrouped_stop =
      shown.regrouping == Regrouping::split ? regrouped(stop, shown.regrouping) : Stop{};
  const Stop& view = shown.regrouping == Regrouping::split ? regrouped_stop : stop;
  for (const ShownCollection& each : shown.collections) {
    summary_.add(view.collections[static_cast<std::size_t>(*each.index)], each.timed);
  }
}

void EventWriter::write_expected_summary() {
  json_.object("summary", [&] {
    write_pause_figures(json_, summary_);
    json_("lines", Count{log_->text().lines() - log_->text().blank_lines()});
  });
}

void write_pause_figures(JsonLines& json, const Summary& summary) {
  const auto milliseconds = [](Duration time) { return static_cast<double>(time.count()) / 1e6; };
  if (summary.has_pause_times()) {
    json("pause_count", Count{summary.pause_count});
    json("pause_total_ms", milliseconds(summary.pause_total));
    json("pause_max_ms", milliseconds(summary.pause_max));
  } else {
    for (const std::string_view key : {"pause_count", "pause_total_ms", "pause_max_ms"}) json.null(key);
  }
  json("full_count", Count{summary.full_count});
  if (summary.stall_count == 0) return;
  json("stall_count", Count{summary.stall_count});
  json("stall_total_ms", milliseconds(summary.stall_total));
}

}  // namespace gcsmith
