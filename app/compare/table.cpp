#include "app/compare/table.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace gcsmith {
namespace {

constexpr std::size_t throughput = 0;
constexpr std::size_t p99 = 2;

struct Spread {
  double median = 0, least = 0, most = 0;
};

Spread spread_of(const ComparedRun& run, std::size_t figure) {
  std::vector<double> values;
  values.reserve(run.by_seed.size());
  for (const Outcome& outcome : run.by_seed) values.push_back(outcome.figures.at(figure));
  std::ranges::sort(values);
  return {(values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.front(), values.back()};
}

struct Deaths {
  std::int64_t count = 0;
  Duration first = never;
};

Deaths deaths_of(const ComparedRun& run) {
  Deaths deaths;
  for (const Outcome& outcome : run.by_seed) {
    if (outcome.out_of_memory_at)
      deaths = {deaths.count + 1, std::min(deaths.first, *outcome.out_of_memory_at)};
  }
  return deaths;
}

const ComparedRun* best_of(const std::vector<ComparedRun>& runs, std::size_t figure, double sign) {
  const ComparedRun* best = nullptr;
  for (const ComparedRun& run : runs) {
    if (runs.size() == 1 || !run.refusal.empty() || deaths_of(run).count > 0) continue;
    if (best == nullptr || sign * spread_of(run, figure).median > sign * spread_of(*best, figure).median)
      best = &run;
  }
  return best;
}

std::string cell_of(const Spread& spread, std::size_t figure) {
  const bool is_a_time = outcome_keys.at(figure).ends_with("_ms");
  const int decimals = figure == throughput                                     ? 2
                       : !is_a_time || spread.median >= 100 || spread.most == 0 ? 0
                       : spread.median >= 1                                     ? 1
                                                                                : 3;
  const std::string half = fmt::format("{:.{}f}", (spread.most - spread.least) / 2, decimals);
  return fmt::format("{:.{}f}{}", spread.median, decimals,
                     half.find_first_of("123456789") == std::string::npos ? "" : " ±" + half);
}

// A spreadsheet would run a cell that begins like a formula, as flags do.
std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  return text.find_first_of(",\"\n\r") == std::string::npos
             ? text
             : '"' + boost::algorithm::replace_all_copy(text, "\"", "\"\"") + '"';
}

}  // namespace

Table comparison_table(const std::vector<ComparedRun>& runs, const Phrasebook& words) {
  Table table{{words.say("column.run")}};
  for (const std::string_view key : outcome_keys)
    table.front().push_back(words.say("column." + std::string(key)));
  table.front().push_back(words.say("column.outcome"));
  for (const ComparedRun& run : runs) {
    std::vector<std::string>& row = table.emplace_back(1, run.name);
    for (std::size_t figure = 0; figure < outcome_keys.size(); ++figure)
      row.push_back(run.refusal.empty() ? cell_of(spread_of(run, figure), figure) : "");
    std::vector<std::string> outcome;
    if (!run.refusal.empty()) outcome.push_back(words.say_with("outcome.refused", {run.refusal}));
    if (const Deaths deaths = deaths_of(run); deaths.count > 0)
      outcome.push_back(
          words.say("outcome.out_of_memory", {deaths.first, deaths.count, std::ssize(run.by_seed)}));
    if (&run == best_of(runs, throughput, 1)) outcome.push_back(words.say("outcome.best_throughput"));
    if (&run == best_of(runs, p99, -1)) outcome.push_back(words.say("outcome.best_pauses"));
    row.push_back(fmt::format("{}", fmt::join(outcome, words.comma())));
  }
  return table;
}

std::string comparison_csv(const std::vector<ComparedRun>& runs) {
  std::string csv = "run";
  for (const std::string_view key : outcome_keys) csv += fmt::format(",{0},{0}_min,{0}_max", key);
  csv += ",out_of_memory_seeds,out_of_memory_at_s,refusal\n";
  for (const ComparedRun& run : runs) {
    csv += csv_text(run.name);
    for (std::size_t figure = 0; figure < outcome_keys.size(); ++figure) {
      const Spread spread = run.refusal.empty() ? spread_of(run, figure) : Spread{};
      csv += run.refusal.empty()
                 ? fmt::format(",{:.7g},{:.7g},{:.7g}", spread.median, spread.least, spread.most)
                 : ",,,";
    }
    const Deaths deaths = deaths_of(run);
    csv += fmt::format(",{},{},{}\n", deaths.count,
                       deaths.count > 0 ? fmt::format("{:.3f}", seconds(deaths.first)) : "",
                       csv_text(run.refusal));
  }
  return csv;
}

std::string aligned(const Table& table) {
  // What fmt pads a cell with tells how wide it shows, a Chinese character as two columns.
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& cell = row[column];
      widths[column] =
          std::max(widths[column], 2 * cell.size() - fmt::formatted_size("{:{}}", cell, cell.size()));
    }
  }
  std::string text;
  for (const auto& row : table) {
    text += fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column + 1 < row.size(); ++column)
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    text += row.back().empty() ? "\n" : fmt::format("  {}\n", row.back());
  }
  return text;
}

}  // namespace gcsmith
