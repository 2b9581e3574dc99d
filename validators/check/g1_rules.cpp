#include "validators/check/g1_rules.h"

#include <tuple>

namespace gcsmith {

void G1Rules::start(const JvmStart& start) {
  is_g1_ = start.collector == CollectorKind::g1;
  region_ = start.region_size;
  previous_ = {};
}

bool G1Rules::applies_to(const Collection& collection) {
  is_g1_ = is_g1_ || collection.role != Role::unknown || collection.regions.eden.after ||
           collection.kind == CollectionKind::cleanup ||
           (collection.cause >= Cause::g1_evacuation && collection.cause <= Cause::g1_compaction) ||
           (collection.pools[Pool::eden].after.used && !collection.pools[Pool::young].after.used);
  return is_g1_;
}

void G1Rules::check(const Collection& pause) {
  check_order(pause);
  if (!pause.regions.eden.after || !pause.regions.survivor.after || !pause.regions.humongous.after) return;
  check_counts(pause);
  check_sizes(pause);
  previous_.regions = pause.regions;
}

void G1Rules::check_order(const Collection& pause) {
  Stage& stage = previous_.stage;
  const auto expect = [&](Stage needed, std::string_view what, std::string_view after) {
    if (stage != Stage::unknown && stage != needed)
      findings_.add(pause.line, "marking-order", "this {} pause does not follow {}", what, after);
  };
  if (pause.kind == CollectionKind::full) {
    // A cycle that full collections have ended may still have its pauses.
    stage = stage == Stage::cleaned || stage == Stage::young_only ? Stage::young_only : Stage::unknown;
  } else if (pause.kind == CollectionKind::remark) {
    // Marking starts again if its stack overflows.
    if (stage != Stage::marked) expect(Stage::marking, "remark", "the start of a cycle");
    stage = Stage::marked;
  } else if (pause.kind == CollectionKind::cleanup) {
    expect(Stage::marked, "cleanup", "a remark");
    stage = Stage::cleaned;
  } else if (pause.role == Role::concurrent_start) {
    stage = Stage::marking;
  } else if (pause.role == Role::mixed || pause.role == Role::prepare_mixed) {
    expect(Stage::cleaned, name_of(pause.role), "a finished marking");
    stage = Stage::cleaned;
  }
}

void G1Rules::check_counts(const Collection& pause) {
  const RegionCounts& regions = pause.regions;
  const auto report = [&](std::string_view what, std::int64_t found, std::string_view relation,
                          std::int64_t bound) {
    findings_.add(pause.line, "regions", "{} is {}, {} {}", what, found, relation, bound);
  };
  if (*regions.eden.after != 0) report("eden after the pause", *regions.eden.after, "not", 0);
  if (*regions.survivor.after > *regions.survivor_limit)
    report("the number of survivor regions", *regions.survivor.after, "above its limit of",
           *regions.survivor_limit);
  if (const Count left = previous_.regions.survivor.after; left && left != regions.survivor.before)
    findings_.add(pause.line, "continuity",
                  "there are {} survivor regions before the pause, but the last one left {}",
                  *regions.survivor.before, *left);
  if (*regions.humongous.after > *regions.humongous.before)
    report("the number of humongous regions after the pause", *regions.humongous.after, "up from",
           *regions.humongous.before);
  const bool takes_no_old = pause.role != Role::unknown && pause.role != Role::mixed && !previous_.may_retain;
  if (takes_no_old && *regions.old.after < *regions.old.before)
    report("the number of old regions after this young-only pause", *regions.old.after, "down from",
           *regions.old.before);
  if (pause.kind == CollectionKind::full || (!previous_.regions.eden.after && *pause.id == 0))
    previous_.may_retain = false;
  previous_.may_retain = previous_.may_retain || pause.evacuation_failed || pause.pinned;
}

void G1Rules::check_sizes(const Collection& pause) {
  const PoolChange& heap = pause.pools[Pool::heap];
  if (!region_ || !heap.after.used) return;
  const RegionCounts& regions = pause.regions;
  const auto bytes_in = [&](Count RegionCount::*side) {
    double count = 0;
    for (const RegionCount* each :
         {&regions.eden, &regions.survivor, &regions.old, &regions.archive, &regions.humongous})
      count += static_cast<double>(*(each->*side));
    return whole_bytes(count * as_double(*region_));
  };
  const Bytes before = bytes_in(&RegionCount::before);
  const Bytes after = bytes_in(&RegionCount::after);
  for (const auto& [used, held, side] :
       {std::tuple<Size, Bytes, std::string_view>(heap.before.used, before, "before"),
        {heap.after.used, after, "after"}}) {
    if (used.lowest() > held)
      findings_.add(pause.line, "regions", "the heap uses {} {} the pause, but its regions hold {}",
                    shown_as(*used), side, shown_as(held));
  }
  if (after > heap.after.capacity.highest())
    findings_.add(pause.line, "regions", "the regions make {} in a heap of {}", shown_as(after),
                  shown_as(*heap.after.capacity));
}

}  // namespace gcsmith
