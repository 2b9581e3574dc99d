#include "validators/read/stray_lines.h"

#include <algorithm>

#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr auto signs_of_gc = words(
    "GC(", "[GC", "[Full GC", "[CMS", "[gc", "[safepoint", "K->", "M->", " secs]", "[Times: ", "AdaptiveSize",
    "Desired survivor", "- age ", "% used [", "K, used ", "K, committed ", "application threads were stopped",
    "Application time: ", "Safepoint \"", "GC invocations=", "avg_survived");

struct Source {
  std::string_view sign, name;
};
constexpr auto unreadable = std::to_array<Source>({
    {"<AF[", "IBM's JVM before R26"},
    {"[memory ]", "JRockit"},
    {"[INFO ][memory", "JRockit"},
    {"<GC: ", "HP-UX"},
});

bool contains(std::string_view line, std::string_view word) {
  return line.find(word) != std::string_view::npos;
}

}  // namespace

bool is_gc_output(std::string_view line, std::string_view level, std::string_view tags) {
  if (level == "debug" || level == "trace") return tags == "gc,age";
  if (!tags.empty()) return tags == "gc" || tags.starts_with("gc,") || tags == "safepoint";
  return std::ranges::any_of(signs_of_gc, [&](std::string_view sign) { return contains(line, sign); });
}

std::string_view unreadable_source(std::string_view line) {
  for (const Source& source : unreadable) {
    if (contains(line, source.sign)) return source.name;
  }
  return {};
}

}  // namespace gcsmith
