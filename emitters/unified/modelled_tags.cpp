#include "emitters/unified/modelled_tags.h"

#include <fmt/format.h>

#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct ModelledTags {
  std::string_view tag_set;
  Level lowest;
  CollectorKind only = CollectorKind::unknown;
  Releases releases;
};

// Any other set is modelled down to info. A later row replaces an earlier one.
constexpr auto modelled = std::to_array<ModelledTags>({
    {"gc+age", Level::trace},
    {"gc+cpu", Level::trace},
    {"gc+start", Level::trace},
    {"gc+heap", Level::debug},
    {"gc+heap", Level::trace, CollectorKind::g1},
    {"gc+heap+coops", Level::trace},
    {"gc+heap+exit", Level::trace, CollectorKind::g1},
    {"gc+heap+numa", Level::trace},
    {"gc+heap+verify", Level::trace},
    {"gc+promotion", Level::trace, CollectorKind::g1},
    {"gc+heap+region", Level::trace},
    {"gc+phases", Level::debug},
    {"gc+phases+start", Level::debug},
    {"gc+phases+ref", Level::debug},
    {"gc+ref", Level::debug},
    {"gc+ref+start", Level::debug},
    {"gc+ergo", Level::debug},
    {"gc+ergo", Level::info, CollectorKind::parallel},
    {"gc+ergo+heap", Level::debug, CollectorKind::g1},
    {"gc+ergo+heap", Level::trace, CollectorKind::g1, {0, 19}},
    {"gc+ergo+cset", Level::debug},
    {"gc+ergo+ihop", Level::trace},
    {"gc+ihop", Level::trace},
    {"gc+humongous", Level::trace},
    {"gc+region", Level::trace},
    {"gc+liveness", Level::trace},
});

Level lowest_modelled(std::string_view tag_set, const JvmSetup& setup) {
  Level lowest = Level::info;
  const bool is_concurrent =
      setup.collector == CollectorKind::zgc || setup.collector == CollectorKind::shenandoah;
  if (is_concurrent && tag_set != "gc+age" && tag_set != "gc+cpu") return lowest;
  for (const ModelledTags& row : modelled) {
    if (row.tag_set == tag_set && (row.only == CollectorKind::unknown || row.only == setup.collector) &&
        row.releases.has(setup.jdk))
      lowest = row.lowest;
  }
  return lowest;
}

}  // namespace

std::string unmodelled_tags(const LogConfiguration& logging, const JvmSetup& setup) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string_view> missing;
  for (const std::string_view set : log_tags(setup.jdk).tag_sets) {
    if (!set.starts_with("gc") && !set.starts_with("safepoint")) continue;
    const auto wants_more = [&](const LogOutput& output) {
      return output.level_of(split(set, '+')) < lowest_modelled(set, setup);
    };
    if (std::ranges::any_of(logging.outputs, wants_more)) missing.push_back(set);
  }
  if (missing.empty()) return {};
  const std::size_t rest = missing.size() - std::min(missing.size(), most_named);
  missing.resize(missing.size() - rest);
  return fmt::format("-Xlog selects debug or trace lines that are not modelled, and so left out: {}{}",
                     fmt::join(missing, ", "), rest > 0 ? fmt::format(" and {} more", rest) : "");
}

}  // namespace gcsmith
