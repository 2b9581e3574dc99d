#include "models/openj9/xlog.h"

#include <boost/algorithm/string/replace.hpp>

#include "sim/flags/java_flags.h"
#include "sim/text.h"

namespace gcsmith::openj9 {
namespace {

// Both return false for what is malformed.
bool read_selection(const std::string& selection, XlogMeaning& meaning) {
  const std::size_t equals = selection.find('=');
  const std::vector<std::string_view> tags = split(std::string_view(selection).substr(0, equals), '+');
  bool names_gc = false;
  for (const std::string_view tag : tags) {
    if (tag.empty() || tag == "disable" || (tag == "all" && tags.size() > 1)) return false;
    const bool is_gc = tag == "gc" || tag == "gc*";
    names_gc |= is_gc || tag == "all";
    meaning.is_understood &= is_gc;
  }
  if (!names_gc) return true;
  const std::string level = equals == std::string::npos ? "info" : selection.substr(equals + 1);
  if (level == "off" || level == "warning" || level == "error") meaning.logs_gc = false;
  if (level == "trace" || level == "debug" || level == "info") meaning.logs_gc = true;
  meaning.is_understood &= equals == std::string::npos || level == "off";
  return !level.empty();
}

bool read_output(std::string_view output, XlogMeaning& meaning) {
  const std::size_t equals = output.find('=');
  const std::string kind = lower_case(output.substr(0, equals));
  if (equals != std::string_view::npos && kind != "file") return false;
  meaning.is_understood &= kind != "stdout";
  if (output.empty() || kind == "stdout" || kind == "stderr") return true;
  meaning.path = output.substr(equals + 1);
  boost::replace_all(*meaning.path, "%t", "%Y-%m-%d_%H-%M-%S");
  return true;
}

}  // namespace

XlogMeaning read_xlog(std::string_view option) {
  std::vector<std::string_view> parts = split(option, ':');
  if (parts.size() == 2 && lower_case(parts[1]) == "disable") return {.is_understood = false};
  parts.resize(std::max<std::size_t>(parts.size(), 5));
  XlogMeaning meaning{.is_understood = parts[3].empty() && parts[4].empty()};
  bool is_well_formed = read_output(parts[2], meaning);
  for (const std::string_view selection : split(parts[1].empty() ? "all" : parts[1], ','))
    is_well_formed &= read_selection(lower_case(selection), meaning);
  if (!is_well_formed) throw Refusal("Malformed option: '{}'", option);
  meaning.is_understood &= meaning.logs_gc;
  return meaning;
}

}  // namespace gcsmith::openj9
