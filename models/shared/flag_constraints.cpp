#include "models/shared/flag_constraints.h"

#include <array>
#include <bit>

#include "sim/jdk.h"

namespace gcsmith {
namespace {

constexpr Releases checks_ratios_before_ergonomics{0, 8};

// A limit that is not among the flag's declared range. It holds for a value that is given.
struct Limit {
  std::string_view flag;
  std::int64_t least = 0, most = unlimited.count;
  CollectorKind collector = CollectorKind::unknown;  // any
  Releases releases{};
};
constexpr auto limits = [] {
  using enum CollectorKind;
  constexpr Releases by_hand{0, 8};
  constexpr std::int64_t any = unlimited.count;
  return std::to_array<Limit>({
      {"ObjectAlignmentInBytes", 8, 256},
      {"CompressedClassSpaceSize", mebibytes(1).count, gibibytes(3).count, unknown, by_hand},
      {"TLABWasteTargetPercent", 1, 100, unknown, by_hand},
      {"TenuredGenerationSizeSupplement", 0, 100, unknown, by_hand},
      {"YoungGenerationSizeSupplement", 0, 100, unknown, by_hand},
      {"ParallelOldDeadWoodLimiterMean", 0, 100, parallel, by_hand},
      {"ParallelOldDeadWoodLimiterStdDev", 0, 100, parallel, by_hand},
      {"MaxGCPauseMillis", 1, any, g1, by_hand},
      {"G1NewSizePercent", 0, 100, g1, by_hand},
      {"G1MaxNewSizePercent", 0, 100, g1, by_hand},
      {"InitiatingHeapOccupancyPercent", 0, 100, g1, by_hand},
      {"CMSIsTooFullPercentage", 0, 100, cms, by_hand},
      {"CMSTriggerRatio", 0, 100, cms, by_hand},
      {"CMS_FLSWeight", 0, 100, cms, by_hand},
      {"CMS_SweepWeight", 0, 100, cms, by_hand},
      {"NewSize", 0, mebibytes(0xffff'ffff).count, g1, {9}},  // regions are counted in 32 bits
      {"G1RSetRegionEntries", 1, any, g1},
      {"G1RSetSparseRegionEntries", 1, any, g1},
      {"G1RemSetArrayOfCardsEntries", 1, any, g1},
      {"G1RemSetHowlNumBuckets", 1, any, g1},
      {"ShenandoahRegionSize", 1, any, shenandoah},
      {"ShenandoahMinRegionSize", kibibytes(256).count, any, shenandoah},
  });
}();

struct Order {
  std::string_view less, more;
  CollectorKind collector = CollectorKind::unknown;  // any
  bool is_strict = false;
};
constexpr auto orders = std::to_array<Order>({
    {"MinMetaspaceFreeRatio", "MaxMetaspaceFreeRatio"},
    {"CMSPrecleanNumerator", "CMSPrecleanDenominator", CollectorKind::cms, true},
});

constexpr auto shenandoah_barriers =
    words("ShenandoahCASBarrier", "ShenandoahCloneBarrier", "ShenandoahLoadRefBarrier",
          "ShenandoahSATBBarrier", "ShenandoahNMethodBarrier", "ShenandoahStackWatermarkBarrier");

void require_order(JavaFlags& flags, const Order& order) {
  const std::int64_t less = flags.number(order.less);
  const std::int64_t more = flags.number(order.more);
  if (less < more || (less == more && !order.is_strict)) return;
  throw Refusal("{} ({}) must be less than {}{} ({})", order.less, less,
                order.is_strict ? "" : "or equal to ", order.more, more);
}

void require_power_of_two(JavaFlags& flags, std::string_view flag) {
  if (flags.given(flag) && !std::has_single_bit(static_cast<std::uint64_t>(flags.number(flag))))
    throw Refusal("{} ({}) must be a power of 2", flag, flags.number(flag));
}

void require_barriers(JavaFlags& flags) {
  for (const std::string_view barrier : shenandoah_barriers) {
    if (!flags.enabled_or(barrier, true)) throw Refusal("GC mode needs -XX:+{} to work correctly", barrier);
  }
  if (flags.enabled("ShenandoahIUBarrier"))
    throw Refusal("GC mode needs -XX:-ShenandoahIUBarrier to work correctly");
  if (flags.enabled("ShenandoahCardBarrier") && flags.text("ShenandoahGCMode") == "satb")
    throw Refusal("GC mode needs -XX:-ShenandoahCardBarrier to work correctly");
}

}  // namespace

void check_constraints(JavaFlags flags, const JvmSetup& setup) {
  const auto is_in_use = [&](CollectorKind kind) {
    return kind == CollectorKind::unknown || kind == setup.collector;
  };
  // Parallel has defaults of its own for the two, and checks them itself.
  if (setup.collector != CollectorKind::parallel || checks_ratios_before_ergonomics.has(setup.jdk))
    require_order(flags, {"MinHeapFreeRatio", "MaxHeapFreeRatio"});
  for (const Limit& limit : limits) {
    if (!is_in_use(limit.collector) || !limit.releases.has(setup.jdk) || !flags.given(limit.flag)) continue;
    const std::int64_t value = flags.number(limit.flag);
    if (value < limit.least)
      throw Refusal("{} ({}) must be greater than or equal to {}", limit.flag, value, limit.least);
    if (value > limit.most && limit.most < unlimited.count)
      throw Refusal("{} of {} is invalid; must be between {} and {}", limit.flag, value, limit.least,
                    limit.most);
  }
  for (const Order& order : orders) {
    if (is_in_use(order.collector)) require_order(flags, order);
  }
  if (flags.given("TLABSize") && has_unified_logging(setup.jdk))
    require_order(flags, {"MinTLABSize", "TLABSize"});
  if (flags.number("SurvivorAlignmentInBytes") > 0)
    require_order(flags, {"ObjectAlignmentInBytes", "SurvivorAlignmentInBytes"});
  if (flags.given("SoftMaxHeapSize") && flags.size("SoftMaxHeapSize") > setup.max_heap)
    throw Refusal("SoftMaxHeapSize must be less than or equal to the maximum heap size");
  require_power_of_two(flags, "ObjectAlignmentInBytes");
  if (constexpr Releases checks_page_size{17}; checks_page_size.has(setup.jdk))
    require_power_of_two(flags, "LargePageSizeInBytes");
  if (setup.collector == CollectorKind::shenandoah) require_barriers(flags);
}

}  // namespace gcsmith
