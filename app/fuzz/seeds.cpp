#include "app/fuzz/seeds.h"

#include <boost/algorithm/string/replace.hpp>

#include "app/corpus/coverage.h"
#include "app/files/whole_files.h"
#include "app/fuzz/excerpt.h"
#include "app/in_parallel.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

// The text between the fields of every pattern, in the format that libFuzzer, AFL++ and Jazzer share.
std::string dictionary() {
  constexpr std::size_t longest_token = 64;  // libFuzzer's limit
  std::set<std::string> tokens;
  for (std::string_view rest : line_shapes()) {
    while (!rest.empty()) {
      const std::string_view literal = rest.substr(0, rest.find("{}"));
      if (literal.find_first_not_of(' ') != std::string_view::npos && literal.size() > 1)
        tokens.emplace(literal.substr(0, longest_token));
      rest.remove_prefix(std::min(literal.size() + 2, rest.size()));
    }
  }
  std::string text;
  for (std::string token : tokens) {
    for (const auto& [plain, escaped] :
         {std::pair("\\", "\\\\"), {"\"", "\\\""}, {"\t", "\\x09"}, {"\n", "\\x0a"}})
      boost::algorithm::replace_all(token, plain, escaped);
    text += '"' + token + "\"\n";
  }
  return text;
}

// A passage of each sort that the log has, behind its header.
std::map<std::string, std::string> pieces_of(const Recipe& recipe) {
  constexpr std::size_t largest = 16'000;
  const Excerpt log(recipe);
  std::map<std::string, std::string> pieces;
  for (std::size_t place = 0; place < log.end; ++place) {
    for (const Tags& tags : tags_of(log.sample().passages[place])) {
      const std::string name = dialect_name(recipe) + '_' + recipe.value(Axis::logging) + sort_of(tags);
      if (pieces.contains(name)) continue;
      if (std::string text = log.between(place, place + 1).text(); text.size() <= largest)
        pieces[name] = std::move(text);
    }
  }
  return pieces;
}

}  // namespace

void check_room_for_seeds(const std::filesystem::path& folder, bool force) {
  for (const std::string_view name : {"gc.dict", "seeds"}) {
    if (!force && exists(folder / name))
      throw InputError("{} is already there; give --force to overwrite it", (folder / name).string());
    check_writable(folder / name, name == "seeds");
  }
}

std::size_t write_seeds(const std::filesystem::path& folder, const Choices& choices, std::uint64_t seed,
                        std::size_t jobs, bool force) {
  constexpr std::size_t logs = 400;
  check_room_for_seeds(folder, force);
  const std::vector<Recipe> recipes = plan_corpus(choices, seed, logs).recipes;
  std::vector<std::map<std::string, std::string>> by_log(logs);
  in_parallel(logs, jobs,
              [&](std::size_t index, std::size_t /*job*/) { by_log[index] = pieces_of(recipes[index]); });
  std::map<std::string, std::string> seeds;
  for (auto& pieces : by_log) seeds.merge(pieces);
  make_folder(folder / "seeds");
  for (const auto& [name, text] : seeds) write_whole_file(folder / "seeds" / (name + ".log"), text);
  write_whole_file(folder / "gc.dict", dictionary());
  return seeds.size();
}

}  // namespace gcsmith
