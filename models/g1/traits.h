#pragma once

// How G1's rules differ between JDKs: each is named with the releases that have it.

#include "sim/jdk.h"

namespace gcsmith::g1 {

// The heap
inline constexpr Releases regions_from_maximum_heap{15};       // before: from the mean of initial and maximum
inline constexpr Releases allows_for_largest_regions{18, 24};  // in the largest heap with compressed pointers
inline constexpr Releases archive_regions{12, 20};             // later: plain old regions
inline constexpr Releases fills_humongous_tails{9};
inline constexpr Releases retains_eden_tails{11};
inline constexpr Releases pins_regions{22};  // before: the GC locker
inline constexpr Releases retains_failed_regions{22};

// Pauses
inline constexpr Releases times_pause_in_phases{9};
inline constexpr Releases times_remark_in_phases{8};
inline constexpr Releases merges_heap_roots{14};
inline constexpr Releases shares_references{11};
inline constexpr Releases collects_all_in_one_stop{11};  // the young pause and the full ones after it
inline constexpr Releases has_operation_to_start_cycle{14};
inline constexpr Releases names_marking_operations{17};
inline constexpr Releases compacts_in_parallel{10};
inline constexpr Releases has_compaction_cause{17};
inline constexpr Releases leaves_dense_regions{17};
inline constexpr Releases resets_metadata_apart{21};
inline constexpr Releases moves_humongous_at_last{21};
inline constexpr Releases always_reclaims_eagerly{18};
inline constexpr Releases reports_new_ages{9};  // before: those that the threshold was chosen by
inline constexpr Releases reports_ages_in_full{17};

// Policy
inline constexpr Releases inverts_confidence{25};  // more confidence, less margin
inline constexpr Releases demands_room_for_copies{9};
inline constexpr Releases sizes_young_into_reserve{20};
inline constexpr Releases overlooks_oldest_region{9, 13};  // in what survives of eden
inline constexpr Releases forgets_seeds{22};
inline constexpr Releases grows_by_pause_history{9};
inline constexpr Releases counts_marking_pauses{16};
inline constexpr Releases checks_threshold_after_full{9};
inline constexpr Releases skips_needless_prepare_mixed{11};
inline constexpr Releases prefers_fewest_old_regions{12};  // when that is above the most
inline constexpr Releases caps_survivors_by_free_regions{12};
inline constexpr Releases has_optional_regions{12};
inline constexpr Releases prunes_candidates{16};

// Marking
inline constexpr Releases caps_marking_threads{0, 20};  // at the number of workers in a pause
inline constexpr Releases has_many_marking_phases{9};
inline constexpr Releases frees_regions_at_remark{11};
inline constexpr Releases resizes_at_remark{12};
inline constexpr Releases undoes_cycles{16};

}  // namespace gcsmith::g1
