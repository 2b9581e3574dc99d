#pragma once

// The rows of Shenandoah's tables of timings. A row that the model does not time itself is a share of one
// that it does.

#include <span>

#include "emitters/unified/shenandoah/statistic_patterns.h"

namespace gcsmith::unified::sh {

enum class Timed : std::uint8_t {
  // In the order of `pause_titles`, without the time to stop and then with it.
  init_mark,
  final_mark,
  init_update_refs,
  final_update_refs,
  final_roots,
  degenerated,
  full,
  gross_init_mark,
  gross_final_mark,
  gross_init_update_refs,
  gross_final_update_refs,
  gross_final_roots,
  gross_degenerated,
  gross_full,
  // In the order of `phases`.
  reset_after_collect,
  reset,
  remembered_set,
  mark_roots,
  mark,
  preclean,
  thread_roots,
  references,
  weak_roots,
  unloading,
  early_cleanup,
  strong_roots,
  evacuation,
  prepare_update_refs,
  update_refs,
  update_thread_roots,
  concurrent_final_roots,
  filling,
  old_filling,
  uncommit,
  last_cleanup,
  young_init_mark,
  new_marking,
  resumed_marking,
  any_marking,
  stopped_evacuation,
  stopped_updating,
  full_marking,
  full_addresses,
  full_adjusting,
  full_moving,
  pacing,
};
inline constexpr std::size_t timed_count = index_of(Timed::pacing) + 1;
static_assert(index_of(Timed::reset_after_collect) + phases.size() == index_of(Timed::last_cleanup));

struct RootKind {
  char letter;
  std::string_view name;
  double share;  // of its stage
};
inline constexpr auto root_kinds = std::to_array<RootKind>({{'T', "Thread Roots", 0.4},
                                                            {'C', "Code Cache Roots", 0.25},
                                                            {'S', "VM Strong Roots", 0.04},
                                                            {'W', "VM Weak Roots", 0.08},
                                                            {'L', "CLDG Roots", 0.07},
                                                            {'U', "Unload Code Caches", 0.4},
                                                            {'R', "Weak References", 0.03},
                                                            {'P', "Parallel Mark", 0.98},
                                                            {'K', "Scan Clusters", 0.9}});

enum class Oddity : std::uint8_t { none, bare_parallelism, no_workers };

struct TimingRow {
  Timed timed;
  std::string_view name;
  double share = 1;
  Releases releases{};
  // A parallel stage has a line for each kind of root, by its letter. The second list is for a cycle that
  // unloads no classes.
  std::string_view prefix{}, roots{}, roots_without_unloading{};
  Oddity oddity = Oddity::none;
};

std::span<const TimingRow> timing_rows();

}  // namespace gcsmith::unified::sh
