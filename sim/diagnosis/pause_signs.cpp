#include "sim/diagnosis/pause_signs.h"

#include <algorithm>

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

template <class T>
bool is_among(T value, std::initializer_list<T> values) {
  return std::ranges::count(values, value) > 0;
}

}  // namespace

Usage Pause::heap_after() const {
  const Usage& of_last = last.pools[Pool::heap].after;
  return of_last.used ? of_last : first.pools[Pool::heap].after;
}

bool is_of_a_tool(Cause cause) {
  return is_among(cause, {Cause::heap_dump, Cause::heap_inspection, Cause::diagnostic_command});
}

bool is_forced_full(const Pause& pause) {
  const Cause cause = pause.first.cause;
  const bool was_asked_for =
      is_of_a_tool(cause) || is_among(cause, {Cause::system_gc, Cause::g1_periodic, Cause::idle});
  return pause.full() != nullptr && !was_asked_for && !is_for_metadata(cause);
}

bool is_for_metadata(Cause cause) {
  return cause == Cause::metadata_threshold || cause == Cause::metadata_clear_soft_references;
}

bool is_of_a_concurrent_cycle(CollectionKind kind) {
  using enum CollectionKind;
  return is_among(kind, {mark_start, mark_end, relocate_start, init_mark, final_mark, init_update_refs,
                         final_update_refs, final_roots});
}

Time accounted_time(const Pause& pause) {
  const Collection& first = pause.first;
  // No log of ZGC or Shenandoah has CPU times. A collection that takes over from CMS first waits for its
  // thread.
  if (!first.cpu.user || is_of_a_concurrent_cycle(first.kind) || first.kind == CollectionKind::degenerated ||
      pause.last.takeover != Takeover::none)
    return {};
  return first.cpu.real ? first.cpu.real : first.collecting;
}

Duration cpu_time(const Pause& pause) { return *pause.first.cpu.user + *pause.first.cpu.system; }

// CPU times come in ticks of 10 ms.
bool was_starved(const Pause& pause) { return *accounted_time(pause) > cpu_time(pause) * 3 / 2 + 50ms; }

bool was_mostly_in_the_kernel(const Pause& pause) {
  return accounted_time(pause) && *pause.first.cpu.system > *pause.first.cpu.user + 20ms;
}

bool has_filled_old(const Collection& full) {
  const Usage& old = full.pools[Pool::old].after;
  return old.capacity && *old.used > scaled(*old.capacity, 0.95);
}

}  // namespace gcsmith
