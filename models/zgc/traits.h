#pragma once

// How ZGC differs between JDKs.

#include "sim/jdk.h"

namespace gcsmith::zgc {

inline constexpr Releases detaches_pages{0, 12};
inline constexpr Releases unloads_classes{12};
inline constexpr Releases sizes_medium_pages{14};
inline constexpr Releases scans_stacks_in_pauses{0, 15};
inline constexpr Releases keeps_a_reserve{0, 15};
inline constexpr Releases watches_high_usage{13};
inline constexpr Releases has_dynamic_workers{17};
inline constexpr Releases frees_mark_stacks{17};
inline constexpr Releases walks_whole_page_table{0, 24};
inline constexpr Releases is_always_generational{24};

}  // namespace gcsmith::zgc
