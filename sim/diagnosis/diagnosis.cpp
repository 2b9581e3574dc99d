#include "sim/diagnosis/diagnosis.h"

#include <algorithm>

#include "sim/diagnosis/run_diagnosis.h"

namespace gcsmith {
namespace {

void fill_in(JvmFacts& jvm, const Background& background) {
  if (jvm.collector == CollectorKind::unknown) jvm.collector = background.collector;
  if (jvm.jdks.since != jvm.jdks.until) jvm.jdks = background.jdks;
  jvm.flags.insert(jvm.flags.end(), background.flags.begin(), background.flags.end());
  jvm.is_hotspot = background.is_hotspot;
}

}  // namespace

Diagnosis::Diagnosis() : current_((open_[1] = std::make_unique<RunDiagnosis>()).get()) {}

Diagnosis::~Diagnosis() = default;

void Diagnosis::handle(const Stop& stop) {
  std::unique_ptr<RunDiagnosis>& run = open_[jvm_];
  for (const Collection& pause : stop.collections) ++(pause.duration ? pauses_ : unfinished_pauses_);
  // Excerpts that were pasted together out of order are judged one by one.
  if (run->is_later_than(stop)) {
    closed_.add(jvm_, *run);
    run = std::make_unique<RunDiagnosis>();
    current_ = run.get();
  }
  run->on(stop);
}

void Diagnosis::handle(const LogBreak& log_break) {
  // The lines of this many JVMs may be merged in one log.
  constexpr std::size_t most_open = 64;
  if (log_break.kind != BreakKind::other_jvm) return;
  if (open_.size() == most_open && !open_.contains(*log_break.jvm)) {
    closed_.add(open_.begin()->first, *open_.begin()->second);
    open_.erase(open_.begin());
  }
  std::unique_ptr<RunDiagnosis>& run = open_[*log_break.jvm];
  if (!run) run = std::make_unique<RunDiagnosis>();
  current_ = run.get();
  jvm_ = *log_break.jvm;
  runs_ = std::max(runs_, jvm_);
}

void Diagnosis::Findings::add(std::int64_t number, const RunDiagnosis& run) {
  most_collections = std::max(most_collections, run.collections());
  is_timed |= run.is_timed();
  for (Point& point : run.points()) {
    point.run = number;
    const auto known = std::ranges::find_if(points, [&](const Point& other) {
      return other.problem == point.problem && other.is_slight == point.is_slight &&
             (!point.is_slight || other.variant == point.variant);
    });
    if (known == points.end()) {
      points.push_back(std::move(point));
      continue;
    }
    const std::int64_t other_runs = known->other_runs + (known->run == number ? 0 : 1);
    if (point.stretch.part > known->stretch.part) *known = std::move(point);
    known->other_runs = other_runs;
  }
}

Conclusion Diagnosis::conclude(const Background& background) const {
  constexpr std::int64_t fewest_collections = 5;
  constexpr double most_not_understood = 0.1;
  Findings findings = closed_;
  for (const auto& [number, run] : open_) findings.add(number, *run);
  std::ranges::stable_sort(findings.points, {}, &Point::problem);

  Conclusion conclusion{.runs = runs_};
  for (Point& point : findings.points) {
    fill_in(point.jvm, background);
    const bool is_told_anyway = point.is_slight && find_point(conclusion.points, point.problem) != nullptr;
    if (!is_told_anyway) (point.is_slight ? conclusion.asides : conclusion.points).push_back(point);
  }
  using enum Shortfall;
  // The last pause of a log may just be under way.
  const double unfinished = static_cast<double>(unfinished_pauses_ - 1) / static_cast<double>(pauses_ + 1);
  conclusion.shortfall = std::max(background.share_not_understood, unfinished) > most_not_understood
                             ? not_understood
                         : findings.most_collections == 0                 ? no_collections
                         : findings.most_collections < fewest_collections ? few_collections
                         : !findings.is_timed                             ? no_stamps
                                                                          : none;
  conclusion.verdict = !conclusion.points.empty()     ? Health::trouble
                       : conclusion.shortfall == none ? Health::healthy
                                                      : Health::too_little;
  return conclusion;
}

}  // namespace gcsmith
