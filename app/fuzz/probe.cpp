#include "app/fuzz/probe.h"

#include <fmt/format.h>

#include "app/in_parallel.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

struct Probe {
  std::string dialect;
  std::vector<Recipe> recipes;
  bool is_read = false, gave_figures = false;
  std::string complaint;
};

// For each dialect, ordinary logs of its commonest JDKs in the commonest styles.
std::vector<Probe> plan_probes(const Choices& choices) {
  constexpr std::size_t most_each = 9;
  constexpr auto styles = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"details", "default"}, {"full", "dated"}, {"terse", "default"}});
  std::vector<Probe> probes;
  Recipe recipe{.is_tuned = false};
  for (const std::size_t jdk : choices[Axis::jdk]) {
    for (const std::size_t collector : choices[Axis::collector]) {
      for (const auto& [logging, decorators] : styles) {
        recipe.values = {jdk,
                         collector,
                         0,
                         0,
                         value_named(Axis::logging, logging),
                         value_named(Axis::decorators, decorators)};
        if (!recipe.is_possible()) continue;
        auto probe = std::ranges::find(probes, dialect_name(recipe), &Probe::dialect);
        if (probe == probes.end()) probe = probes.insert(probe, {dialect_name(recipe)});
        if (probe->recipes.size() < most_each) probe->recipes.push_back(recipe);
      }
    }
  }
  return probes;
}

void try_out(Probe& probe, ParserDriver& driver, const ParserCommand& command) {
  for (const Recipe& recipe : probe.recipes) {
    const Excerpt whole(recipe);
    const Excerpt log = command.largest_log < unlimited ? whole.at_most(command.largest_log) : whole;
    const Verdict verdict(driver.ask(log.text(), command.timeout), log.acceptable(), command.tolerance);
    const PauseFigures& figures = verdict.answer.figures;
    const bool says_something =
        std::ranges::any_of(figures, [](std::optional<double> each) { return each.has_value(); });
    probe.gave_figures |= says_something;
    probe.complaint = verdict.fault == "hang" ? "it did not end in time" : verdict.answer.message;

    probe.is_read = verdict.answer.has_found_pauses() ||
                    (verdict.fault.empty() && (verdict.compared > 0 || !says_something));
    if (probe.is_read || verdict.fault == "hang") return;
  }
}

bool names(std::string_view word, std::string_view dialect) {
  const std::size_t dash = dialect.find('-');
  return word == "all" || word == dialect || word == dialect.substr(0, dash) ||
         word == dialect.substr(dash + 1);
}

void check_that_it_reads(const std::vector<Probe>& probes, ParserDriver& driver,
                         const ParserCommand& command) {
  // Epsilon has no pauses, so a parser that reads nothing gets it right.
  const bool reads_some = std::ranges::any_of(probes, [&](const Probe& each) {
    return each.is_read && (probes.size() == 1 || !names("epsilon", each.dialect));
  });
  if (!reads_some) {
    const std::string& complaint = probes.front().complaint;
    throw InputError("the parser read none of {} dialects: {}", probes.size(),
                     complaint.empty() ? "it found no pause" : complaint);
  }
  if (std::ranges::none_of(probes, &Probe::gave_figures) &&
      driver.ask(std::nullopt, command.timeout).kind == Answer::Kind::read)
    throw InputError(
        "the parser prints no figures and succeeds on a file that is not there, so it reads nothing");
}

}  // namespace

Support probe(std::vector<ParserDriver>& drivers, const ParserCommand& command, const Choices& choices,
              const std::vector<std::string>& required) {
  std::vector<Probe> probes = plan_probes(choices);
  if (probes.empty()) throw InputError("none of these JDKs has one of these collectors");
  std::vector<std::string> all;
  std::ranges::transform(probes, std::back_inserter(all), &Probe::dialect);
  for (const std::string& word : required) {
    if (std::ranges::none_of(all, [&](const std::string& dialect) { return names(word, dialect); }))
      throw InputError("--require: '{}' is not all, one of {}, or a part of one", word, fmt::join(all, ", "));
  }
  in_parallel(probes.size(), drivers.size(),
              [&](std::size_t index, std::size_t job) { try_out(probes[index], drivers[job], command); });
  check_that_it_reads(probes, drivers.front(), command);

  // Silence counts for nothing from a parser that gives figures elsewhere.
  const bool gives_figures = std::ranges::any_of(probes, &Probe::gave_figures);
  Support support;
  for (const Probe& each : probes) {
    const bool is_required =
        std::ranges::any_of(required, [&](const std::string& word) { return names(word, each.dialect); });
    (is_required || (each.is_read && each.gave_figures == gives_figures) ? support.read : support.unsupported)
        .insert(each.dialect);
  }
  return support;
}

}  // namespace gcsmith
