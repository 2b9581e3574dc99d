// Whatever the scenario, the flags and the hazards, a log passes `validate --truth`.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <sstream>

#include "app/hazard_chain.h"
#include "app/modelled_flags.h"
#include "app/size_limit.h"
#include "emitters/hazards/press.h"
#include "scenarios/builtin.h"
#include "scenarios/scenario_file.h"
#include "sim/flags/catalog.h"
#include "sim/flags/launcher.h"
#include "sim/flags/override.h"
#include "tests/support/trials.h"
#include "validators/validator.h"

namespace gcsmith {
namespace {

constexpr Bytes largest_log = kibibytes(512);

template <class Items>
auto any_among(const Items& items) {
  return *std::next(items.begin(), between(0, static_cast<int>(items.size()) - 1));
}

struct Attempt {
  Trial trial;
  std::int64_t cpus = 8;
  std::vector<std::string> hazards;

  [[nodiscard]] std::string command() const {
    std::string options;
    for (const std::string& hazard : hazards) options += " --hazard " + hazard;
    return fmt::format(
        "cat > s.toml <<'END'\n{}\nEND\ngcsmith run s.toml --jdk {} --seed {} --cpus {} --duration {} --size "
        "{}{} -o gc.log "
        "--truth gc.jsonl -- '{}'\ngcsmith validate gc.log --truth gc.jsonl\n",
        trial.scenario, trial.jdk, trial.seed, cpus,
        in_words(parse_scenario(trial.scenario, "s.toml").duration), in_words(largest_log), options,
        trial.flags);
  }
};

// What `gcsmith run` does, in memory. Making one throws InputError if the JVM or a hazard refuses.
class HazardousRun {
 public:
  explicit HazardousRun(const Attempt& attempt)
      : scenario_(parse_scenario(attempt.trial.scenario, "s.toml")),
        hazards_(hazards_named(attempt.hazards)),
        settings_(settings_for(attempt)),
        simulation_(scenario_, settings_),
        press_(log_, &truth_, description()),
        chain_(hazards_, simulation_, scenario_, settings_, press_) {}

  [[nodiscard]] CollectorKind collector() const { return simulation_.setup().collector; }

  // The findings, if they make `validate` fail.
  std::string faults() {
    SizeLimit limit(chain_.input().text(), largest_log);
    EventFanOut sinks({&chain_.input(), &limit});
    simulation_.run(sinks, limit.is_reached());
    press_.flush();
    std::istringstream truth(truth_.text);
    EventFile file(truth, "gc.jsonl");
    Validator validator(&file);
    validator.read("gc.log", log_.text);
    validator.finish();
    return validator.findings().problems() == 0 ? "" : fmt::format("{}", fmt::join(validator.report(), "\n"));
  }

 private:
  [[nodiscard]] RunSettings settings_for(const Attempt& attempt) const {
    RunSettings settings = settings_from(scenario_.jvm);
    settings.jdk = attempt.trial.jdk;
    settings.seed = attempt.trial.seed;
    settings.host.cpus = attempt.cpus;
    settings.log_is_a_file = true;
    settings.java_options = overridden(scenario_.jvm.flags, split_arguments(attempt.trial.flags));
    prepare_for(hazards_, scenario_, settings);
    return settings;
  }
  [[nodiscard]] RunDescription description() const {
    RunDescription run = simulation_.describe("s.toml");
    for (const HazardKind* kind : hazards_) run.hazards.emplace_back(kind->name);
    return run;
  }

  Scenario scenario_;
  Hazards hazards_;
  RunSettings settings_;
  Simulation simulation_;
  StringSink log_, truth_;
  Press press_;
  HazardChain chain_;
};

std::optional<CollectorKind> collector_if_it_starts(const Attempt& attempt) {
  try {
    return HazardousRun(attempt).collector();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// A built-in scenario's workload, for a short time and under the trial's JVM with a heap of its scale.
void take_builtin_workload(Trial& trial) {
  std::string text(any_among(builtin_scenarios()).text);
  const std::size_t jvm = text.find("\n[jvm]");
  if (jvm != std::string::npos) text.erase(jvm, text.find("\n[", jvm + 1) - jvm);
  text = replaced_everywhere(text, "\nduration = .*", fmt::format("\nduration = '{}s'", between(5, 60)));
  trial.scenario = text + (trial.is_openj9 ? "\n[jvm]\nvm='openj9'\n" : "");
  trial.flags += fmt::format(" -Xmx{}m", between(200, 3000));
}

// The ends of its range, and values of every order of size.
std::string odd_value(const FlagSpec& flag) {
  const std::string small = std::to_string(between(0, 100));
  const std::string value = any_of({std::string(flag.minimum), std::string(flag.maximum), "0", "1", "2", "99",
                                    "100", small, small, std::to_string(std::int64_t{1} << between(7, 31))});
  return value.empty() ? small : value;
}

// Any flag that the collector's model or its log reads.
std::string odd_flag(int jdk, CollectorKind collector) {
  static const std::map<std::string, FlagReach> modelled = modelled_flags();
  std::vector<FlagSpec> flags;
  for (const auto& [name, reach] : modelled) {
    const std::optional<FlagSpec> flag = find_flag(jdk, name);
    if (flag && reach.collectors.contains(name_of(collector))) flags.push_back(*flag);
  }
  if (flags.empty()) return "";
  const FlagSpec flag = any_among(flags);
  return flag.type == "bool" ? fmt::format(" -XX:{}{}", any_of({"+", "-"}), flag.name)
                             : fmt::format(" -XX:{}={}", flag.name, odd_value(flag));
}

std::string odd_openj9_flag() {
  const std::string share = any_of({"0", "0.01", "0.3", "0.6", "0.95", "1"});
  const std::string size = any_of({"1k", "256k", "1m", "7m", "100m"});
  return ' ' +
         any_of({any_of({"-Xminf", "-Xmaxf", "-Xmint", "-Xmaxt", "-Xloaminimum", "-Xloamaximum"}) + share,
                 any_of({"-Xmine", "-Xmaxe", "-Xmns", "-Xmnx", "-Xmos", "-Xmox", "-Xsoftmx"}) + size,
                 any_of({"-Xconcurrentlevel0", "-Xconcurrentlevel1", "-Xconcurrentlevel99",
                         "-Xdisableexplicitgc", "-Xdisableexcessivegc", "-Xnoclassgc",
                         "-Xgc:scvNoAdaptiveTenure", "-Xcompactexplicitgc", "-Xnocompressedrefs"})});
}

// Odd flags and hazards are added one by one, and each is kept if the run still starts.
Attempt any_attempt() {
  Attempt attempt{any_trial(), std::stoi(any_of({"8", "8", "1", "2", "3", "64"}))};
  Trial& trial = attempt.trial;
  if (one_in(4)) take_builtin_workload(trial);
  if (!trial.is_openj9)
    trial.flags.insert(0, "-XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions ");
  if (!one_in(3)) trial.flags += ' ' + any_logging(trial);
  const std::optional<CollectorKind> collector = collector_if_it_starts(attempt);
  RC_PRE(collector.has_value());
  const auto add = [&](int count, const auto& change) {
    for (int tries = 3 * count; count > 0 && tries > 0; --tries) {
      Attempt changed = attempt;
      change(changed);
      if (!collector_if_it_starts(changed)) continue;
      attempt = std::move(changed);
      --count;
    }
  };
  add(between(0, 5), [&](Attempt& changed) {
    changed.trial.flags += trial.is_openj9 ? odd_openj9_flag() : odd_flag(trial.jdk, *collector);
  });
  add(between(0, 3), [](Attempt& changed) { changed.hazards.emplace_back(any_among(hazard_kinds()).name); });
  return attempt;
}

RC_GTEST_PROP(Campaign, EveryLogPassesValidateWithItsTruth, ()) {
  const Attempt attempt = any_attempt();
  RC_LOG() << attempt.command();
  RC_ASSERT(HazardousRun(attempt).faults() == "");
}

}  // namespace
}  // namespace gcsmith
