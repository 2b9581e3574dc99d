#include "app/diagnose.h"

#include <algorithm>

#include "sim/flags/java_flags.h"
#include "sim/flags/override.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

Releases jdks_of(const Provenance& provenance) {
  // Without a closer clue, the releases that most logs of that dialect come from.
  const Releases usual = provenance.dialect == Dialect::legacy ? Releases{8, 8} : Releases{9, newest_jdk};
  const auto bound = [](Count jdk, int otherwise) {
    return jdk ? static_cast<int>(std::clamp<std::int64_t>(*jdk, oldest_jdk, newest_jdk)) : otherwise;
  };
  const int newest = bound(provenance.newest_jdk(), std::max(usual.until, bound(provenance.oldest_jdk(), 0)));
  return {std::min(std::max(bound(provenance.oldest_jdk(), 0), usual.since), newest), newest};
}

Background background_of(const Simulation& simulation, const RunSettings& settings) {
  return {.collector = simulation.setup().collector,
          .flags = settings.vm == VmKind::hotspot ? simulation.flags().gc_listing() : settings.java_options};
}

Trial::Figures figures_of(const Overview& overview) {
  return {overview.pauses.pause_max, overview.throughput().value_or(1)};
}

class Trier {
 public:
  Trier(const Scenario& scenario, const RunSettings& settings, const Conclusion& conclusion,
        const Overview& overview)
      : scenario_(scenario), settings_(settings), conclusion_(conclusion), figures_(figures_of(overview)) {}

  // The first remedy that cures the point without bringing another; failing that, the first that was run.
  std::optional<Trial> best_for(const Point& point) {
    std::optional<Trial> best;
    for (const Remedy& remedy : remedies_for(point)) {
      const Result* const result =
          remedy.flags.empty() || !remedy.can_be_simulated ? nullptr : run(remedy.flags);
      if (result == nullptr) continue;
      Trial trial = judge(point, remedy, *result);
      if (trial.cures && trial.new_points.empty()) return trial;
      if (!best || (trial.cures && !best->cures)) best = trial;
    }
    return best;
  }

 private:
  struct Result {
    Points points;
    Trial::Figures figures;
  };

  // Null if the JVM would not start with these flags.
  const Result* run(const std::vector<std::string>& flags) {
    const auto [known, is_new] = results_.try_emplace(flags);
    if (is_new) {
      RunSettings settings = settings_;
      settings.java_options = overridden(settings.java_options, flags);
      Overview overview;
      Diagnosis diagnosis;
      EventFanOut sinks({&overview, &diagnosis});
      try {
        Simulation(scenario_, settings).run(sinks);
        known->second = {diagnosis.conclude().points, figures_of(overview)};
      } catch (const InputError&) {
        return nullptr;
      }
    }
    return known->second ? &*known->second : nullptr;
  }

  [[nodiscard]] Trial judge(const Point& point, const Remedy& remedy, const Result& result) const {
    const Point* const same = find_point(result.points, point.problem);
    // Calls of System.gc() that no longer stop the world are what was wanted.
    Trial trial{remedy, same == nullptr || same->variant == "concurrent", figures_, result.figures};
    for (const Point& other : result.points) {
      if (find_point(conclusion_.points, other.problem) == nullptr) trial.new_points.push_back(other.problem);
    }
    return trial;
  }

  const Scenario& scenario_;
  const RunSettings& settings_;
  const Conclusion& conclusion_;
  Trial::Figures figures_;
  std::map<std::vector<std::string>, std::optional<Result>> results_;
};

}  // namespace

Diagnosed diagnose_log(const Diagnosis& diagnosis, const LogReader& reader) {
  const Provenance& provenance = reader.provenance();
  const auto unparsed = static_cast<double>(reader.counts().unparsed);
  const auto understood = static_cast<double>(reader.counts().understood);
  return {diagnosis.conclude(
      {.collector = provenance.collector(),
       .jdks = jdks_of(provenance),
       .share_not_understood = unparsed / std::max(unparsed + understood, 1.0),
       .is_hotspot = provenance.dialect == Dialect::legacy || provenance.dialect == Dialect::unified})};
}

Diagnosed diagnose_scenario(const Diagnosis& diagnosis, const Overview& overview,
                            const Simulation& simulation, const Scenario& scenario,
                            const RunSettings& settings) {
  Diagnosed diagnosed{diagnosis.conclude(background_of(simulation, settings))};
  Trier trier(scenario, settings, diagnosed.conclusion, overview);
  for (const Point& point : diagnosed.conclusion.points) {
    if (std::optional<Trial> trial = trier.best_for(point))
      diagnosed.trials[point.problem] = std::move(*trial);
  }
  return diagnosed;
}

}  // namespace gcsmith
