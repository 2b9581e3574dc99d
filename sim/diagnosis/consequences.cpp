#include "sim/diagnosis/consequences.h"

namespace gcsmith {
namespace {

// The likeliest first.
std::vector<Problem> possible_causes(const Point& point) {
  using enum Problem;
  switch (point.problem) {
    case out_of_memory:
      if (point.variant == name_of(Ending::metaspace) || point.variant == name_of(Ending::perm_gen))
        return {metaspace};
      return {leak, never_collected, heap_exhausted};
    case heap_exhausted: return {leak};
    case full_gc_storm:
      return {heap_exhausted, starved_host, metaspace, fragmentation, late_marking, premature_promotion};
    case late_marking: return {humongous_churn};
    case stalls: return {heap_exhausted, late_marking};
    case slow_safepoint: return {starved_host};
    case long_pause:
    case high_overhead:
      return {starved_host, heap_exhausted,       full_gc_storm, fragmentation,      late_marking,
              explicit_gc,  reference_processing, metaspace,     premature_promotion};
    default: return {};
  }
}

bool explains(const Point& cause, const Point& effect, Duration margin) {
  // These go on beside the others, and explain only the pauses that are their own.
  const bool is_of_single_pauses =
      cause.problem == Problem::explicit_gc || cause.problem == Problem::metaspace;
  if (is_of_single_pauses && effect.problem != Problem::out_of_memory)
    return effect.problem == Problem::long_pause ? cause.stretch.largest >= effect.stretch.largest
                                                 : cause.stretch.part >= effect.stretch.part / 2;
  if (effect.problem == Problem::long_pause)
    return effect.variant.empty() &&
           cause.stretch.is_near(Stretch::of(effect.stretch.largest_at, effect.stretch.largest_at, 0),
                                 margin);
  if (effect.problem == Problem::late_marking ||
      (effect.problem == Problem::stalls && cause.problem == Problem::late_marking))
    return cause.stretch.accounts_for(effect.stretch);
  // Overhead that was there before the cause is a matter of its own.
  const bool began_in_time =
      effect.problem != Problem::high_overhead ||
      (cause.problem == Problem::heap_exhausted && cause.stretch.part >= effect.stretch.part / 3) ||
      cause.stretch.from.at <= effect.stretch.from.at + effect.stretch.length() / 2;
  return began_in_time && cause.stretch.is_near(effect.stretch, margin);
}

}  // namespace

void trace_consequences(Points& points, Duration run_length) {
  for (Point& point : points) {
    for (const Problem problem : possible_causes(point)) {
      const Point* const cause = find_point(points, problem);
      if (cause == nullptr || !explains(*cause, point, run_length / 20)) continue;
      point.consequence_of = problem;
      break;
    }
  }
}

}  // namespace gcsmith
