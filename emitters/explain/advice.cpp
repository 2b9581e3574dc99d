#include "emitters/explain/advice.h"

#include <fmt/format.h>

#include <algorithm>

namespace gcsmith {
namespace {

class Adviser {
 public:
  Adviser(const Conclusion& conclusion, const Phrasebook& words) : conclusion_(conclusion), words_(words) {}

  [[nodiscard]] std::vector<std::string> remarks() const {
    std::vector<std::string> all;
    if (conclusion_.runs > 1) all.push_back(words_.say("diagnosis.runs", {conclusion_.runs}));
    const bool grows = std::ranges::count(conclusion_.asides, Problem::leak, &Point::problem) > 0;
    if (conclusion_.verdict != Health::trouble)
      all.push_back(say("verdict", grows && conclusion_.verdict == Health::healthy
                                       ? "healthy_so_far"
                                       : name_of(conclusion_.verdict)));
    if (conclusion_.shortfall != Shortfall::none)
      all.push_back(say("shortfall", name_of(conclusion_.shortfall)));
    for (const Point& aside : conclusion_.asides) all.push_back(evidence_for(aside) + place_of(aside));
    return all;
  }

  [[nodiscard]] Advice advise(const Point& point, const Trial* trial) const {
    Advice advice{title_of(point.problem) + place_of(point), evidence_for(point)};
    if (point.stretch.count_in_run > point.stretch.count)
      advice.evidence.append(words_.blank())
          .append(words_.say("diagnosis.in_all", {point.stretch.count_in_run}));
    if (point.consequence_of) {
      advice.remedy = words_.say_with("remedy.consequence", {title_of(root_of(point))});
      return advice;
    }
    if (trial != nullptr && !trial->cures) {
      advice.remedy = words_.say_with("trial.none", {flags_of(trial->remedy)});
      return advice;
    }
    const std::vector<Remedy> remedies = remedies_for(point);
    const Remedy& first = trial != nullptr ? trial->remedy : remedies.front();
    std::vector<std::string> sentences{wording_of(first)};
    if (trial != nullptr) {
      tell_of(*trial, sentences);
    } else if (remedies.size() > 1 && !remedies[1].flags.empty() && remedies[1].key != "larger_host") {
      sentences.push_back(words_.say_with("remedy.otherwise", {flags_of(remedies[1])}));
    }
    advice.remedy = fmt::format("{}", fmt::join(sentences, words_.blank()));
    advice.flags = first.flags;
    return advice;
  }

 private:
  static std::string flags_of(const Remedy& remedy) {
    return fmt::format("{}", fmt::join(remedy.flags, " "));
  }

  [[nodiscard]] std::string say(std::string_view group, std::string_view key) const {
    return words_.say(fmt::format("{}.{}", group, key));
  }
  [[nodiscard]] std::string title_of(Problem problem) const { return words_.say(name_of(problem)); }

  [[nodiscard]] Problem root_of(const Point& point) const {
    Problem root = *point.consequence_of;
    for (const Point* cause = find_point(conclusion_.points, root);
         cause != nullptr && cause->consequence_of && cause->run == point.run;
         cause = find_point(conclusion_.points, root))
      root = *cause->consequence_of;
    return root;
  }

  [[nodiscard]] std::string evidence_for(const Point& point) const {
    return words_.say(fmt::format("{}.evidence{}{}", name_of(point.problem), point.variant.empty() ? "" : ".",
                                  point.variant),
                      point.evidence);
  }

  // With a blank before it, if anything is known.
  [[nodiscard]] std::string place_of(const Point& point) const {
    const Stretch& stretch = point.stretch;
    std::vector<std::string> parts;
    if (conclusion_.runs > 1) parts.push_back(words_.say("place.run", {point.run}));
    if (stretch.from.moment) {
      const Duration from = std::max(stretch.from.at, Duration{});
      const Duration length = std::max(stretch.until.at, from) - from;
      // Late in a run, two uptimes may be the same in words.
      parts.push_back(length == Duration{} || (stretch.count == 1 && point.problem != Problem::leak &&
                                               point.problem != Problem::metaspace)
                          ? words_.say("place.at", {from})
                      : length < from / 10 ? words_.say("place.lasting", {from, length})
                                           : words_.say("place.between", {from, from + length}));
    }
    if (stretch.from.line > 0)
      parts.push_back(words_.say(stretch.until.line > stretch.from.line ? "place.lines" : "place.line",
                                 {stretch.from.line, stretch.until.line}));
    if (point.other_runs > 0) parts.push_back(words_.say("place.other_runs", {point.other_runs}));
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, words_.comma()));
  }

  [[nodiscard]] std::string wording_of(const Remedy& remedy) const {
    std::vector<std::string> parts = each_in_words(remedy.figures);
    parts.insert(parts.begin(), flags_of(remedy));
    return words_.say_with(fmt::format("remedy.{}", remedy.key), parts);
  }

  void tell_of(const Trial& trial, std::vector<std::string>& sentences) const {
    const auto percent = [](double share) { return fmt::format("{:.2f}%", share * 100); };
    sentences.push_back(say("trial", "cured"));
    sentences.push_back(words_.say_with(
        "trial.figures", {in_words(trial.before.longest_pause), in_words(trial.after.longest_pause),
                          percent(trial.before.throughput), percent(trial.after.throughput)}));
    for (const Problem problem : trial.new_points)
      sentences.push_back(words_.say_with("trial.new", {title_of(problem)}));
  }

  const Conclusion& conclusion_;
  const Phrasebook& words_;
};

}  // namespace

WordedDiagnosis put_into_words(const Conclusion& conclusion, const Trials& trials, const Phrasebook& words) {
  const Adviser adviser(conclusion, words);
  WordedDiagnosis worded{conclusion.verdict, adviser.remarks()};
  for (const Point& point : conclusion.points) {
    const auto trial = trials.find(point.problem);
    worded.advice.push_back(adviser.advise(point, trial == trials.end() ? nullptr : &trial->second));
  }
  return worded;
}

}  // namespace gcsmith
