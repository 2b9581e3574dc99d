// How UnifiedReader reads G1 at info level.

#include "emitters/unified/g1/patterns.h"
#include "validators/read/shared_rules.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {

using namespace unified;

namespace {

// After the regions of eden and of the survivors, under UseNUMA.
constexpr Pattern<" ({}: {}->{}{})", field::Number, field::Number, field::Number, field::TextUpTo<')'>>
    by_numa_node;

}  // namespace

Collection& UnifiedReader::g1_pause(Role role, std::string_view cause) {
  Collection& pause = unfinished_collection();
  pause.kind = CollectionKind::young;
  pause.role = role;
  pause.cause = events_.cause(cause);
  return pause;
}

void UnifiedReader::add_g1_pause_rules() {
  const auto role_named = [](std::size_t name) { return static_cast<Role>(name + 1); };
  const auto early_role = [](bool is_mixed) { return is_mixed ? Role::mixed : Role::concurrent_start; };
  grammar_.on(young_starts, [this, role_named](std::size_t role, std::string_view cause) {
    if (id_) g1_pause(role_named(role), cause).start = events_.now;
    return static_cast<bool>(id_);
  });
  grammar_.on(young_ends, [this, role_named](std::size_t role, std::string_view cause, FailureName failure,
                                             Size before, Size after, Size capacity, Time duration) {
    if (!id_) return false;
    Collection& pause = g1_pause(role_named(role), cause);
    pause.evacuation_failed |= failure != FailureName::none && failure != FailureName::pinned;
    pause.pinned = failure == FailureName::pinned || failure == FailureName::both;
    end_pause(pause, before, after, capacity, duration);
    return true;
  });
  grammar_.on(early_young_starts, [this, early_role](bool is_mixed, std::string_view cause) {
    if (id_) g1_pause(early_role(is_mixed), cause).start = events_.now;
    return static_cast<bool>(id_);
  });
  grammar_.on(early_young_ends, [this, early_role](bool is_mixed, std::string_view cause, Size before,
                                                   Size after, Size capacity, Time duration) {
    if (id_) end_pause(g1_pause(early_role(is_mixed), cause), before, after, capacity, duration);
    return static_cast<bool>(id_);
  });
  on_collection(space_exhausted, [](Collection& pause) { pause.evacuation_failed = true; });

  const auto add_phase = [](Collection& pause, std::size_t name, Time duration) {
    pause.phases.reserve(young_phase_names.size());
    if (pause.phases.size() < most_phases)
      pause.phases.push_back({.kind = phase_from(PhaseKind::pre_evacuate, name), .duration = duration});
  };
  on_collection(negative_rest, [](Collection& pause, auto /*time*/) { pause.phases.clear(); });
  on_collection(young_phase, add_phase);
  on_collection(finer_young_phase, add_phase);

  on_collection<Fit::head>(young_regions, [](Collection& pause, bool is_survivor, std::int64_t before,
                                             std::int64_t after, std::int64_t limit) {
    RegionCounts& regions = pause.regions;
    (is_survivor ? regions.survivor : regions.eden) = {before, after};
    (is_survivor ? regions.survivor_limit : regions.eden_target) = limit;
  });
  grammar_.on<Fit::tail>(by_numa_node, no_event);
  on_collection(old_regions, [](Collection& pause, OldKind kind, std::int64_t before, std::int64_t after) {
    RegionCounts& regions = pause.regions;
    *std::array{&regions.old, &regions.archive, &regions.humongous}[index_of(kind)] = {before, after};
  });
  grammar_.on(using_workers_for, [this](std::int64_t workers, std::int64_t /*of*/, bool is_marking) {
    if (id_ && !is_marking) unfinished_collection().workers = workers;
  });
  grammar_.on_each(no_event, region_use, rebuilding_workers, goal_missed, tables_cleaned, attempting,
                   deduplication_starts, deduplication_ends);
}

void UnifiedReader::add_g1_marking_rules() {
  grammar_.on(g1_work_starts,
              [this](std::size_t name) { events_.add_work(id_, g1_works.at(name).kind, false); });
  grammar_.on(g1_work_ends, [this](std::size_t name, Time duration) {
    events_.add_work(id_, g1_works.at(name).kind, true).duration = duration;
  });
  grammar_.on(dated_mark_starts, [this](Time /*at*/) { events_.add_work(id_, PhaseKind::mark, false); });
  grammar_.on(dated_mark_ends, [this](Time /*from*/, Time /*to*/, Time duration) {
    events_.add_work(id_, PhaseKind::mark, true).duration = duration;
  });
  grammar_.on(mark_aborted,
              [this] { events_.add_work(id_, PhaseKind::mark, true).cutoff = Cutoff::aborted; });
}

}  // namespace gcsmith
