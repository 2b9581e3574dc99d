#pragma once

// The rows of ZGC's table of statistics. A row that the model does not time itself is a share of one that it
// does.

#include <span>

#include "emitters/unified/zgc/patterns.h"

namespace gcsmith::unified::z {

enum class Series : std::uint8_t {
  nothing,
  major,
  minor,
  allocation_rate,
  pages_taken,
  uncommit_rate,
  threads,
  out_of_memory,
  allocation_stalls,
  relocation_stalls,
  allocation_stall_time,
  relocation_stall_time,
  used_before_mark,
  used_after_mark,
  used_before_relocation,
  used_after_relocation,
  young_in_major,
  promote_all,
  collect_roots,
  major_mark_start,
  // Once for young or the whole heap, and once more for old. From `mark_continue`, in the order of PhaseKind.
  generation,
  mark_start,
  mark_end,
  relocate_start,
  mark,
  mark_continue,
  mark_free,
  references,
  reset,
  destroy,
  select,
  prepare,
  remap,
  relocate,
};

constexpr std::size_t series_count = 2 * (index_of(Series::relocate) + 1);
constexpr std::size_t slot_of(Series series, bool of_old) {
  return index_of(series) + (of_old && series >= Series::generation ? series_count / 2 : 0);
}

struct StatisticRow {
  std::string_view group, name;
  Series series = Series::nothing;
  double share = 1;
  Unit unit = Unit::milliseconds;
  Releases releases{};
};

std::span<const StatisticRow> statistic_rows(const JvmSetup& setup);

}  // namespace gcsmith::unified::z
