#include <cmath>

#include "emitters/explain/advice.h"
#include "emitters/json/json_lines.h"
#include "emitters/records/dates.h"

namespace gcsmith {
namespace {

double rounded(double value) { return std::round(value * 1e3) / 1e3; }

void write_mark(JsonLines& json, const Mark& mark, const std::array<std::string_view, 3>& keys) {
  const auto [uptime, date, line] = keys;
  mark.moment ? json(uptime, rounded(std::max(seconds(mark.at), 0.0))) : json.null(uptime);
  if (mark.moment.epoch_ms) json(date, date_text(mark.moment));
  if (mark.line > 0) json(line, Count{mark.line});
}

void write_trial(JsonLines& json, const Trial& trial) {
  json("outcome", std::string_view(trial.cures ? "gone" : "remains"));
  json("pause_max_ms", rounded(in_ms(trial.after.longest_pause)));
  json("throughput_percent", rounded(100 * trial.after.throughput));
  std::vector<std::string> names;
  names.reserve(trial.new_points.size());
  for (const Problem problem : trial.new_points) names.emplace_back(name_of(problem));
  json("new_points", names);
}

struct ListedPoint {
  const Point& point;
  const Advice& advice;
  const Trial* trial;
};

void describe(JsonLines& json, const ListedPoint& listed) {
  const Point& point = listed.point;
  json("name", point.problem);
  write_mark(json, point.stretch.from, {"from_uptime_s", "from_date", "from_line"});
  write_mark(json, point.stretch.until, {"until_uptime_s", "until_date", "until_line"});
  json("run", Count{point.run});
  if (point.other_runs > 0) json("other_runs", Count{point.other_runs});
  if (point.consequence_of) json("consequence_of", *point.consequence_of);
  json("evidence", listed.advice.evidence);
  json("advice", listed.advice.remedy);
  json("flags", listed.advice.flags);
  if (listed.trial != nullptr) json.object("simulated", [&] { write_trial(json, *listed.trial); });
}

}  // namespace

std::string diagnosis_json(const Conclusion& conclusion, const Trials& trials,
                           const WordedDiagnosis& worded) {
  std::vector<ListedPoint> points;
  for (const Point& point : conclusion.points) {
    const auto trial = trials.find(point.problem);
    points.push_back(
        {point, worded.advice.at(points.size()), trial == trials.end() ? nullptr : &trial->second});
  }
  return json_line([&](JsonLines& json) {
    json("verdict", conclusion.verdict);
    json.list("points", points);
    json("remarks", worded.remarks);
  });
}

}  // namespace gcsmith
