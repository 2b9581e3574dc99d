#include "app/fuzz/campaign.h"

#include "app/in_parallel.h"
#include "sim/input_error.h"

namespace gcsmith {

using namespace std::chrono_literals;

Excerpt Campaign::Trial::log() const {
  return end == 0 ? Excerpt(recipe) : Excerpt(recipe).between(first, end);
}

Campaign::Campaign(CampaignPlan plan, Casebook& casebook)
    : plan_(std::move(plan)), casebook_(casebook), random_(plan_.seed, Purpose::recipes, 1) {
  drivers_.reserve(plan_.jobs);
  for (std::size_t job = 0; job < plan_.jobs; ++job)
    drivers_.emplace_back(plan_.parser, scratch_.path() / fmt::format("gc-{}.log", job));
  support_ = probe(drivers_, plan_.parser, plan_.choices, plan_.required);
}

// Once the parser is known to hang, waiting in full each time would be all that the campaign does.
Duration Campaign::timeout() const {
  return has_hung_ ? std::min<Duration>(slowest_.load() * 3 + 100ms, plan_.parser.timeout)
                   : plan_.parser.timeout;
}

Recipe Campaign::draw() {
  constexpr int most_tries = 10'000;
  for (int tries = 0; tries < most_tries; ++tries) {
    const Recipe recipe = plan_.choices.draw(random_);
    // Half of the logs have the stamps and levels that most people use.
    const bool is_unusual = recipe[Axis::decorators] > 1 || recipe.logging_parts().size() > 3 ||
                            recipe.value(Axis::logging) == "trace";
    if (support_.read.contains(dialect_name(recipe)) && (!is_unusual || random_.below(4) == 0)) return recipe;
  }
  throw InputError("the parser reads none of the dialects that fit these filters");
}

std::optional<Verdict> Campaign::ask(const Excerpt& log, std::size_t job, Duration timeout) {
  Verdict verdict(drivers_[job].ask(log.text(), timeout), log.acceptable(), plan_.parser.tolerance);
  if (is_interrupted()) return std::nullopt;
  if (verdict.fault == "hang") {
    has_hung_ = true;
  } else if (verdict.answer.took > slowest_.load()) {
    slowest_ = verdict.answer.took;
  }
  return verdict;
}

void Campaign::run_all(std::vector<Trial>& trials, const std::function<void()>& on_run) {
  in_parallel(trials.size(), plan_.jobs, [&](std::size_t index, std::size_t job) {
    if (!has_time()) return;
    Trial& trial = trials[index];
    Excerpt log = trial.log();
    if (plan_.parser.largest_log < unlimited) {
      log = log.at_most(plan_.parser.largest_log);
      std::tie(trial.first, trial.end) = std::pair(log.first, log.end);
    }
    trial.was_run = true;
    on_run();
    if (!log.has_gc_output() || (trial.end != 0 && !log.is_valid())) return;
    std::optional<Verdict> verdict = ask(log, job, timeout());
    trial.was_run = verdict.has_value();
    if (!verdict) return;
    trial.verdict = std::move(*verdict);
    trial.setting = log.setting();
    trial.events = log.events();
  });
  for (Trial& trial : trials) {
    if (trial.setting.empty()) continue;
    trial.profile =
        casebook_.evidence().profile_of(std::exchange(trial.setting, {}), std::exchange(trial.events, {}));
    const Verdict& verdict = trial.verdict;
    compared += verdict.compared;
    if (!verdict.fault.empty()) {
      casebook_.add_failure(verdict.fault, trial.profile);
      not_shrunk_.push_back(trial);
    }
    if (verdict.has_read_through()) casebook_.evidence().add_reading(trial.profile, verdict.fault.empty());
  }
}

// Whether it was taken for a hang only because the wait was shortened.
bool Campaign::is_only_slow(const Failure& failure) {
  if (failure.verdict.fault != "hang") return false;
  const std::optional<Verdict> again = ask(failure.log, 0, plan_.parser.timeout);
  return again ? again->fault != "hang" : failure.verdict.answer.took < plan_.parser.timeout;
}

void Campaign::investigate(const Trial& trial) {
  const std::string& fault = trial.verdict.fault;
  const ShrinkTools tools{
      [this](const Recipe& recipe) { return support_.read.contains(dialect_name(recipe)); },
      [&](const Excerpt& log) -> std::optional<Verdict> {
        const Profile profile = casebook_.profile_of(log);
        if (!has_time()) return std::nullopt;
        std::optional<Verdict> verdict = ask(log, 0, timeout());
        if (!verdict) return std::nullopt;
        if (verdict->has_read_through()) casebook_.evidence().add_reading(profile, verdict->fault.empty());
        if (verdict->fault == fault && casebook_.explain(fault, profile) != nullptr) return std::nullopt;
        return verdict;
      }};
  // Shrinking may stray to another fault of the same log, which is then known and keeps it from straying
  // again.
  for (int tries = 0; tries < 3 && casebook_.explain(fault, trial.profile) == nullptr; ++tries) {
    Failure shrunk{trial.log(), trial.verdict};
    if (has_time()) shrunk = shrink(std::move(shrunk), tools);
    if (is_only_slow(shrunk)) {
      slowest_ = slowest_.load() * 2 + 100ms;
      return;
    }
    if (!casebook_.add_shrunk(std::move(shrunk)) || !has_time()) return;
  }
}

void Campaign::investigate_unexplained() {
  constexpr std::size_t most_kept = 20'000;
  casebook_.reconsider();
  std::vector<Trial> explained;
  // Faults on plain logs matter most, and explain many of the others.
  std::ranges::stable_sort(not_shrunk_, {}, [](const Trial& trial) {
    return std::tuple(trial.recipe[Axis::hazard] > 0, trial.recipe[Axis::decorators] > 1,
                      trial.recipe[Axis::logging] > 3);
  });
  for (Trial& trial : std::exchange(not_shrunk_, {})) {
    if (casebook_.explain(trial.verdict.fault, trial.profile) == nullptr) {
      // Without time to shrink it, one failure of each sort is still kept as it is.
      const bool has_new = std::ranges::any_of(casebook_.cases(), [&](const Case& each) {
        return each.example && each.fault == trial.verdict.fault;
      });
      has_time() || !has_new ? investigate(trial) : static_cast<void>(++not_looked_into);
    } else if (explained.size() < most_kept) {
      explained.push_back(std::move(trial));
    }
  }
  not_shrunk_ = std::move(explained);
}

// A known fault hides any other in the same log. These are stretches without its events, around others of a
// sort that has not been tried so.
void Campaign::unmask(const Trial& trial, std::vector<Trial>& stretches) {
  const Excerpt log = trial.log();
  const Tags setting = log.setting();
  const std::vector<bool> in_cycle = log.in_cycle();
  const auto add = [&](std::size_t first, std::size_t novel, std::size_t end) {
    // Whole cycles are better, where the stretch has them.
    for (std::size_t place = first; in_cycle[first] && place <= novel; ++place)
      first = in_cycle[place] ? first : place;
    for (std::size_t place = end; in_cycle[end] && place > novel; --place)
      end = in_cycle[place] ? end : place;
    if (log.between(first, end).acceptable().exact[0].value_or(0) > 0)
      stretches.push_back({trial.recipe, first, end});
  };
  std::optional<std::size_t> novel;
  std::size_t first = 0;
  for (std::size_t place = 0; place < log.end; ++place) {
    const std::vector<Tags> events = tags_of(log.sample().passages[place]);
    if (casebook_.explains(casebook_.evidence().profile_of(setting, events))) {
      if (novel) add(first, *std::exchange(novel, std::nullopt), place);
      first = place + 1;
    } else if (!novel && std::ranges::any_of(events, [&](const Tags& tags) {
                 return unmasked_
                     .insert(fmt::format("{} {} {}", dialect_name(trial.recipe), trial.recipe.jdk(),
                                         sort_of(tags)))
                     .second;
               })) {
      novel = place;
    }
  }
  if (novel && first > 0) add(first, *novel, log.end);
}

void Campaign::run(const std::function<void()>& on_run) {
  while (runs < plan_.runs && has_time()) {
    // Causes are drawn better from more evidence, so failures are looked into a batch at a time.
    std::vector<Trial> trials(std::min(std::clamp<std::size_t>(runs / 2, 100, 2000), plan_.runs - runs));
    for (Trial& trial : trials) trial.recipe = draw();
    run_all(trials, on_run);
    investigate_unexplained();
    std::vector<Trial> rests;
    for (const Trial& trial : trials) {
      runs += trial.was_run ? 1U : 0U;
      failed_runs += trial.verdict.fault.empty() ? 0U : 1U;
      refused_damage +=
          trial.verdict.fault.empty() && trial.verdict.answer.kind == Answer::Kind::refused ? 1U : 0U;
      if (has_time() && !trial.verdict.fault.empty()) unmask(trial, rests);
    }
    run_all(rests, [] {});
  }
  investigate_unexplained();
  casebook_.reconsider();
}

}  // namespace gcsmith
