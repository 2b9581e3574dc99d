#include "app/compare/run_names.h"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "sim/flags/override.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

// A switch, a flag with a number, or one of the few whose value is a word of the JVM's.
bool is_public_flag(const std::string& option) {
  constexpr std::size_t longest = 200;
  static const std::regex plain(
      R"(-XX:([+-]\w+|\w+=-?\d*\.?\d+[kKmMgGtT]?|ShenandoahGC(Mode|Heuristics)=[a-z]+))"
      R"(|-Xgc(policy)?:[a-zA-Z]+(=[\d.]+[kKmMgG]?)?(,[a-zA-Z]+(=[\d.]+[kKmMgG]?)?)*|-Xshare:(on|off|auto))"
      R"(|-X?m[a-z]+[\d.]+[kKmMgGtT]?|-X[a-zA-Z]+([\d.]+[kKmMgGtT]?)?)");
  return option.size() < longest && !is_logging_option(option) && std::regex_match(option, plain);
}

std::vector<std::string> public_flags_in(const std::vector<std::string>& words, const ReadFile& read_file) {
  try {
    std::vector<std::string> options = jvm_options(words, read_file);
    std::erase_if(options, [](const std::string& option) { return !is_public_flag(option); });
    return options;
  } catch (const InputError&) {
    return {};  // the run is refused for it
  }
}

}  // namespace

Variant public_part_of(Variant variant, const ReadFile& read_file) {
  std::vector<std::string> flags = public_flags_in(variant.flags, read_file);
  if (flags == variant.flags) return variant;
  // The name has each word as it was given, among gcsmith's own settings.
  std::string settings = ' ' + variant.name + ' ';
  std::size_t from = 0;
  for (const std::string& word : variant.flags) {
    const std::size_t at = settings.find(' ' + word + ' ', from);
    if (at != std::string::npos) settings.erase(from = at, word.size() + 1);
  }
  variant.name = trimmed(fmt::format("{}{}", settings, fmt::join(flags, " ")));
  variant.flags = std::move(flags);
  return variant;
}

void number_namesakes(std::vector<ComparedRun>& runs) {
  std::map<std::string, int> counts;
  for (ComparedRun& run : runs) {
    if (const int count = ++counts[run.name]; count > 1) run.name += fmt::format(" ({})", count);
  }
}

}  // namespace gcsmith
