#pragma once

// The phases of a full collection, and what each costs.

#include <span>

#include "sim/vm.h"

namespace gcsmith {

enum class Compactor : std::uint8_t {
  serial,
  free_list,
  parallel,
  parallel_with_forwarding,
  regions,
  regions_with_reset
};

void run_full_phases(Vm& vm, Collection& collection, Compactor compactor, const Work& work,
                     std::int64_t workers);

}  // namespace gcsmith
