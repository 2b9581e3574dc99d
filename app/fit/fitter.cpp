#include "app/fit/fitter.h"

#include <cmath>

#include "app/fit/first_guess.h"
#include "app/fit/jvm_guess.h"
#include "app/in_parallel.h"
#include "scenarios/scenario_file.h"
#include "sim/input_error.h"
#include "sim/random.h"

namespace gcsmith {
namespace {

constexpr double hopeless = 1e9;
constexpr double fewest_collections = 5;

struct Attempt {
  Workload workload;
  Course course;
  double distance = hopeless;
};

// Ends a run that has gone far past the log's number of pauses.
class Leash final : public EventSink {
 public:
  explicit Leash(std::int64_t pauses) : left_(pauses) {}
  void on(const Stop& /*stop*/) override { is_taut = --left_ < 0; }

  bool is_taut = false;

 private:
  std::int64_t left_;
};

// Effort is counted in simulated pauses, which are dearer in a heap of many regions, and in simulated time.
double runs_affordable(const Observation& log, const GuessedJvm& jvm) {
  constexpr double effort = 3e6;
  const Scenario idle;
  const CollectorKind collector = Simulation(idle, settings_of(jvm)).setup().collector;
  const bool has_regions = collector == CollectorKind::g1 || collector == CollectorKind::zgc ||
                           collector == CollectorKind::shenandoah;
  const double pauses = static_cast<double>(log.pauses) + log.whole().collections;
  return effort /
         (pauses * (has_regions ? 6 + ratio(jvm.heap, jvm.region) / 150 : 1.5) + log.length / 20 + 500);
}

class Fitter {
 public:
  Fitter(const Observation& log, bool ends_full, std::size_t jobs)
      : observation_(log), edges_(bin_edges(log)), log_(log, edges_), ends_full_(ends_full), jobs_(jobs) {}

  Attempt search(const JvmGuess& guess) {
    Workload start = first_guess(observation_, log_, guess.jvm);
    // The JVM died or was about to, so the scenario goes on for long enough to do the same.
    if (ends_full_) start.duration *= 1.15;
    if (!ends_full_ && observation_.length <= observation_.spans.back().to)
      start.duration += std::min(interval(), start.duration) / 2;
    const auto runs =
        static_cast<std::size_t>(std::clamp(runs_affordable(observation_, guess.jvm), 6.0, 3000.0));

    best_ = corrected(start, std::min<std::size_t>(runs / 6, 4));
    if (runs > 2 * guess.candidates.size()) try_flags(guess.candidates, runs > 100 ? 3 : 1);
    try_lifetimes(runs);
    if (runs > 200) try_flags(guess.candidates, 3);
    wander(runs / 2);
    settle_speed(runs > 20 ? 6 : 1);
    return best_;
  }

  // For a workload that was fitted to that share of this log.
  [[nodiscard]] Attempt stretched(Workload workload, double share) const {
    workload.duration /= share;
    for (Period& period : workload.periods)
      std::tie(period.from, period.to) = std::pair(period.from / share, period.to / share);
    workload.extras = first_guess(observation_, log_, workload.jvm).extras;
    return run(std::move(workload));
  }

 private:
  [[nodiscard]] double interval() const { return observation_.length / log_.whole.collections; }

  [[nodiscard]] Attempt run(Workload workload) const {
    for (double* life : {&workload.brief_life, &workload.medium_life, &workload.large_life})
      *life = std::clamp(*life, 1e-5, workload.duration);
    workload.speed = std::clamp(workload.speed, 0.01, 100.0);
    const Scenario scenario = parse_scenario(workload.toml(), "the fitted scenario");
    Observation seen;
    Leash leash(3 * (observation_.pauses + 5 * std::lround(log_.whole.collections)) + 50);
    EventFanOut sinks({&seen, &leash});
    const JvmExit exit = Simulation(scenario, settings_of(workload.jvm)).run(sinks, leash.is_taut);
    Attempt attempt{std::move(workload), Course(seen, edges_)};
    const double missed = std::max(1 - seconds(*exit.application_time) / observation_.length, 0.0);
    const bool has_died = exit.ending > Ending::normal;
    attempt.distance = distance(log_, attempt.course, attempt.workload.jvm.heap) + 5 * missed +
                       (has_died == ends_full_ ? 0
                        : has_died             ? 1
                                               : 0.1);
    return attempt;
  }

  [[nodiscard]] Workload at_the_logs_speed(const Attempt& attempt) const {
    Workload workload = attempt.workload;
    if (log_.whole.paused > 0 && attempt.course.whole.paused > 0)
      workload.speed *= std::clamp(attempt.course.whole.paused / log_.whole.paused, 0.2, 5.0);
    return workload;
  }

  // The best of so many rounds of correction.
  [[nodiscard]] Attempt corrected(const Workload& start, std::size_t rounds) const {
    Attempt present = run(start);
    Attempt best = present;
    for (std::size_t round = 0; round < rounds; ++round) {
      Workload next = at_the_logs_speed(present);
      correct(next, log_, present.course, round < 2 ? 0.9 : 0.6);
      present = run(std::move(next));
      if (present.distance < best.distance) best = present;
    }
    return best;
  }

  // Keeps the best of them, if it is better by that factor.
  void try_all(std::size_t count, double margin, const std::function<Attempt(std::size_t)>& make) {
    std::vector<Attempt> attempts(count);
    in_parallel(count, jobs_, [&](std::size_t index, std::size_t /*job*/) { attempts[index] = make(index); });
    const auto best = std::ranges::min_element(attempts, {}, &Attempt::distance);
    if (best != attempts.end() && best->distance < best_.distance * margin) best_ = std::move(*best);
  }

  // A flag has to earn its place, for it would also bind what-if runs.
  void try_flags(const std::vector<std::vector<std::string>>& candidates, std::size_t rounds) {
    for (std::size_t pass = 0; pass < rounds; ++pass) {
      const double before = best_.distance;
      try_all(candidates.size() + 1, 1, [&](std::size_t index) {
        Workload workload = best_.workload;
        if (index == candidates.size()) return corrected(workload, rounds);
        std::vector<std::string>& flags = workload.jvm.flags;
        for (const std::string& flag : candidates[index]) {
          const std::string_view name =
              std::string_view(flag).substr(0, flag.starts_with("-Xmn") ? 4 : flag.find('='));
          std::erase_if(flags, [&](const std::string& present) { return present.starts_with(name); });
          flags.push_back(flag);
        }
        Attempt attempt = starts(workload.jvm) ? corrected(workload, rounds) : Attempt{};
        if (attempt.distance > best_.distance * 0.75) attempt.distance = hopeless;
        return attempt;
      });
      if (best_.distance > before * 0.75) return;
    }
  }

  void try_lifetimes(std::size_t runs) {
    constexpr auto lives = std::to_array(
        {4.0, 25.0, 1.5, 150.0, 0.6, 10.0, 2.5, 60.0, 500.0});  // in intervals between collections
    const std::size_t rounds = std::clamp<std::size_t>(runs / 12, 1, 10);
    const std::size_t count = std::min(runs / 2 / (rounds + 1), 2 * lives.size());
    try_all(count, 1, [&](std::size_t index) {
      Workload workload = best_.workload;
      workload.medium_life = std::min(interval() * lives.at(index % lives.size()), observation_.length / 3);
      workload.has_long_tail = index >= lives.size();
      return corrected(workload, rounds);
    });
  }

  [[nodiscard]] Workload nudged(Random& random) const {
    Workload workload = best_.workload;
    const double size = std::pow(10, -1.7 * random.uniform());
    const auto factor = [&] { return std::exp(size * (2 * random.uniform() - 1)); };
    const std::int64_t starts_later = random.below(2);
    const auto first = static_cast<std::size_t>(starts_later * random.below(std::ssize(workload.periods)));
    const std::span some = std::span(workload.periods)
                               .subspan(first, random.below(2) == 0 ? 1 : workload.periods.size() - first);
    const double by = factor();
    const double heap = as_double(workload.jvm.heap);
    const std::int64_t move = random.below(9);
    for (Period& period : some) {
      const double medium = period.medium;
      if (move == 0 || move == 7) period.brief *= by;
      if (move == 1 || move == 2)
        period.medium = std::min((medium + period.brief / 500) * by, medium + period.brief * 0.9);
      period.brief -= period.medium - medium;
      if (move == 3) period.kept = std::max(period.kept + (by - 1) * std::max(period.kept, heap / 20), 0.0);
      if (move == 8) period.large *= by;
    }
    if (move == 4) workload.brief_life *= by * by;
    if (move == 8) workload.large_life *= factor();
    if (move == 5 || move == 6) workload.medium_life *= by;
    // A longer life for the same live set.
    for (Period& period : workload.periods) {
      if (move == 6)
        period.kept =
            std::max(period.kept - period.medium * (workload.medium_life - best_.workload.medium_life), 0.0);
    }
    return workload;
  }

  void wander(std::size_t runs) {
    constexpr std::size_t at_once = 4;
    for (std::size_t round = 0; round < runs / at_once; ++round) {
      if (round % 25 == 24) settle_speed(1);
      try_all(at_once, 1, [&](std::size_t index) {
        Random random(round, Purpose::recipes, index);
        return run(nudged(random));
      });
    }
  }

  // Collectors that steer by their own timings change with the speed, so it is weighed against the rest.
  void settle_speed(std::size_t rounds) {
    const auto with_pauses = [this](const Attempt& attempt) {
      return attempt.distance +
             (log_.whole.paused > 0
                  ? 2 * std::abs(std::log((attempt.course.whole.paused + 1e-9) / log_.whole.paused))
                  : 0);
    };
    Attempt present = best_;
    for (std::size_t round = 0; round < rounds; ++round) {
      present = run(at_the_logs_speed(present));
      if (with_pauses(present) < with_pauses(best_)) best_ = present;
    }
  }

  const Observation& observation_;
  std::vector<double> edges_;
  Course log_;
  bool ends_full_;
  std::size_t jobs_;
  Attempt best_;
};

}  // namespace

Fit fit_scenario(const Observations::Run& log, const Provenance& provenance, std::size_t jobs) {
  const Observation& observation = log.observation;
  const Span whole = observation.whole();
  if (provenance.dialect == Dialect::native_image)
    throw InputError("this is the log of a native image, whose collector gcsmith reads but does not model");
  if (whole.collections < fewest_collections)
    throw InputError(
        "the log is too short to fit: it needs {} collections with time stamps and heap sizes, and has {}",
        fewest_collections, whole.collections);
  if (observation.length < 0.01 || whole[Gauge::allocation].value() <= 0)
    throw InputError("the log is too short to fit: no time passes in it, or nothing is allocated");
  const JvmGuess guess = guess_jvm(observation.bearings, provenance);
  const bool ends_full = find_point(log.diagnosis.conclude().points, Problem::leak) != nullptr &&
                         observation.spans.back()[Gauge::after].value() > 0.85 * as_double(guess.jvm.heap);
  // A long log is searched on a shorter run with the same rates.
  constexpr double fewest_runs = 30;
  const double share = std::min(runs_affordable(observation, guess.jvm) / fewest_runs, 1.0);
  Observation shorter;
  shorter.become_share_of(observation, share);
  Attempt best = Fitter(share < 1 ? shorter : observation, ends_full, jobs).search(guess);
  if (share < 1) best = Fitter(observation, ends_full, jobs).stretched(best.workload, share);

  std::vector<Unknown>& unknowns = best.workload.unknowns = guess.unknowns;
  if (!whole[Gauge::floor]) unknowns.push_back(Unknown::live_set);
  unknowns.push_back(whole[Gauge::survivors] || whole[Gauge::growth] ? Unknown::long_lifetimes
                                                                     : Unknown::lifetimes);
  unknowns.push_back(Unknown::object_sizes);
  if (!observation.bearings.is_from_birth) unknowns.push_back(Unknown::start_up);
  return {best.workload.toml(), whole, best.course.whole, unknowns};
}

}  // namespace gcsmith
