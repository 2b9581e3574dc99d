#pragma once

// How Shenandoah differs between JDKs.

#include "sim/jdk.h"

namespace gcsmith::shenandoah {

// Before, roots, references and classes are dealt with in the pauses.
inline constexpr Releases has_concurrent_roots{16};
inline constexpr Releases has_margins{16};
inline constexpr Releases counts_full_collections_to_fail{22};
inline constexpr Releases releases_reserve{23};
inline constexpr Releases has_generations{24};
inline constexpr Releases forgives_prompt_triggers{25};

}  // namespace gcsmith::shenandoah
