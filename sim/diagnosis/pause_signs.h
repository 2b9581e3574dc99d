#pragma once

// What a single pause shows. The note on a pause and the diagnosis both ask here, so that they agree.

#include "sim/diagnosis/stretch.h"

namespace gcsmith {

// A pause with the collections inside it.
struct Pause {
  // The collection of the whole heap in it, if there is one.
  [[nodiscard]] const Collection* full() const { return last.kind == CollectionKind::full ? &last : nullptr; }
  [[nodiscard]] Duration duration() const { return *first.duration; }
  [[nodiscard]] Usage heap_after() const;
  // Its seconds, as a part of themselves.
  [[nodiscard]] Stretch stretch() const {
    return Stretch::of(from, until, seconds(duration()), seconds(duration()));
  }

  const Collection& first;
  const Collection& last;  // the same, unless one ran inside it
  Mark from, until;
};

// A full collection that no one asked for, and that class metadata did not cause.
bool is_forced_full(const Pause& pause);
bool is_of_a_tool(Cause cause);
bool is_for_metadata(Cause cause);
// A pause of ZGC or Shenandoah in the course of a cycle.
bool is_of_a_concurrent_cycle(CollectionKind kind);

// The time over which its CPU time was counted. Absent where that would say nothing of the host.
Time accounted_time(const Pause& pause);
Duration cpu_time(const Pause& pause);
// The JVM's threads were not running for much of it.
bool was_starved(const Pause& pause);
bool was_mostly_in_the_kernel(const Pause& pause);

// Old is all but full after a collection of the whole heap.
bool has_filled_old(const Collection& full);

}  // namespace gcsmith
