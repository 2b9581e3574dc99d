#include <charconv>

#include "app/cli/axis_options.h"
#include "app/cli/progress.h"
#include "app/corpus/corpus_folder.h"
#include "app/in_parallel.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith corpus --out-dir DIR [OPTIONS]

Writes logs of every JDK, collector, logging style and hazard, each with its truth, its expected summary and a
manifest, and prints what they cover. Run it again to resume.

  gcsmith corpus --out-dir testdata --minimal
  gcsmith corpus --out-dir g1 --collector g1 --jdk 17,21 --hazard none --count 200
)";

constexpr auto corpus_options = std::to_array<Option>({
    {"count", "N", "how many logs (1000)"},
    {"minimal", nullptr, "keep only the few that have all the line shapes and events of the rest"},
    {"templates", nullptr, "also write each line's template and field values"},
    {"shard", "I/N", "write only the Ith of N parts, counted from 1"},
    {"force", nullptr, "overwrite the files of another corpus"},
});

struct Shard {
  std::size_t number = 1, of = 1;
};

Shard parse_shard(const std::string& text) {
  Shard shard{0, 0};
  const char* const end = text.data() + text.size();
  const char* const slash = std::from_chars(text.data(), end, shard.number).ptr;
  if (*slash != '/' || std::from_chars(slash + 1, end, shard.of).ptr != end || shard.number < 1 ||
      shard.number > shard.of)
    throw InputError("expected I/N with I from 1 to N, such as 2/8, not '{}'", text);
  return shard;
}

std::vector<Recipe> minimal_set(const std::vector<Recipe>& recipes, std::size_t jobs) {
  std::vector<Coverage> coverages(recipes.size());
  std::vector<std::size_t> sizes(recipes.size());
  ProgressBar progress("tried", recipes.size());
  in_parallel(recipes.size(), jobs, [&](std::size_t index, std::size_t /*job*/) {
    const Sample sample(recipes[index]);
    coverages[index] = Coverage(sample);
    for (const Passage& passage : sample.passages)
      sizes[index] += passage.size() + 1000 * passage.events.size();
    progress.advance();
  });
  std::vector<Recipe> chosen;
  for (const std::size_t index : smallest_cover(coverages, sizes)) chosen.push_back(recipes[index]);
  return chosen;
}

}  // namespace

ExitStatus corpus(const Arguments& arguments) {
  const auto options = Options::read(arguments, usage, joined(axis_options, corpus_options));
  if (!options) return done;
  const AxisRequest request(*options);
  const Shard shard = options->as("shard", parse_shard).value_or(Shard{});
  const auto count = static_cast<std::size_t>(options->integer("count", 1, 999'999).value_or(1000));

  const Plan plan = plan_corpus(request.choices, request.seed, count);
  const std::vector<Recipe> recipes =
      options->has("minimal") ? minimal_set(plan.recipes, request.jobs) : plan.recipes;
  const std::string command = fmt::format("gcsmith corpus --out-dir . --count {} {}{}{}", count,
                                          request.as_options, options->has("minimal") ? " --minimal" : "",
                                          options->has("templates") ? " --templates" : "");
  const CorpusFolder folder(request.folder, recipes, command, options->has("templates"),
                            options->has("force"));

  const std::size_t mine = recipes.size() / shard.of + (recipes.size() % shard.of >= shard.number ? 1 : 0);
  std::vector<Coverage> by_job(request.jobs);
  {
    ProgressBar progress("logs", mine);
    in_parallel(mine, request.jobs, [&](std::size_t index, std::size_t job) {
      by_job[job].add(folder.ensure(recipes[index * shard.of + shard.number - 1]));
      progress.advance();
    });
  }
  Coverage all;
  for (const Coverage& each : by_job) all.add(each);
  tell(fmt::format("gcsmith: {} logs in {}; every pair of values takes a --count of {}", mine, request.folder,
                   plan.needed_for_pairs));
  print(all.report());
  return done;
}

}  // namespace gcsmith::cli
