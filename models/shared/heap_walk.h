#pragma once

#include "sim/vm.h"

namespace gcsmith {

// A class histogram walks the heap after its collection; a dump also writes it out.
inline void walk_heap(Vm& vm, Operation operation, const Work& work) {
  constexpr Prices inspection{.fixed = 500e3, .live_object = 15};
  constexpr Prices dump{.fixed = 5e6, .live_byte = 2, .live_object = 100};
  vm.timeline.spend(vm.costs.of(operation == Operation::heap_dump ? dump : inspection, work, 1));
}

}  // namespace gcsmith
