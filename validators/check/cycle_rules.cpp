#include "validators/check/cycle_rules.h"

#include <utility>

namespace gcsmith {
namespace {

using enum CollectionKind;

bool begins_a_cycle(CollectionKind kind) {
  return kind == mark_start || kind == init_mark || kind == degenerated;
}

bool may_follow(CollectionKind kind, CollectionKind before) {
  switch (kind) {
    // Marking goes on if the pause finds that it is not done.
    case mark_end: return before == mark_start || before == mark_end;
    case relocate_start: return before == mark_end;
    case final_mark: return before == init_mark;
    case init_update_refs:
    case final_roots: return before == final_mark;
    case final_update_refs: return before == init_update_refs;
    case mark_start: return before == relocate_start;
    default: return true;
  }
}

}  // namespace

void CycleRules::check(const Collection& pause) {
  if (pause.kind < mark_start || !pause.id) return;
  const bool is_old = pause.tag.generation == Generation::old;
  const Pause before = std::exchange(last_[is_old ? 1 : 0], {pause.kind, pause.id});
  // Old starts its marking in a pause of young.
  if (before.kind == unknown || (is_old && pause.kind != relocate_start)) return;
  const bool skips_a_pause =
      prepares_concurrently_ && pause.kind == final_update_refs && before.kind == final_mark;
  if (!skips_a_pause && !may_follow(pause.kind, before.kind)) {
    findings_.add(pause.line, "order", "the {} pause follows the {} pause", name_of(pause.kind),
                  name_of(before.kind));
  } else if (begins_a_cycle(pause.kind) ? *pause.id < *before.id && !pause.tag.major
                                        : pause.id != before.id) {
    findings_.add(pause.line, "gc-id", "GC({}) follows GC({})", *pause.id, *before.id);
  }
}

}  // namespace gcsmith
