#include "models/g1/region_heap.h"

#include <bit>

#include "models/g1/traits.h"

namespace gcsmith::g1 {

using note::RegionAction;

RegionHeap::RegionHeap(Vm& vm)
    : vm_(vm),
      region_(vm.setup.g1.region),
      shift_(std::countr_zero(static_cast<std::uint64_t>(region_.count))),
      bottom_(vm.setup.heap_bottom),
      reserved_(vm.setup.max_heap / region_),
      free_(reserved_),
      uncommitted_(reserved_),
      untouched_(reserved_) {
  const std::int64_t initial = vm.setup.initial_heap / region_;
  free_.add({0, initial});
  uncommitted_.add({initial, reserved_ - initial});
  untouched_.add({0, reserved_});
}

HeapMap RegionHeap::map() const {
  const Bytes unused_in_eden = region_ * eden.count - eden.space.used;
  return {.old = {bottom_, capacity(), region_ * reserved_},
          .old_space = {bottom_, used(), capacity()},
          .metaspace = vm_.classes->map(),
          .regions = {.size = region_,
                      .eden = eden.count,
                      .survivor = survivors.count,
                      .old = old_count(),
                      .archive = archive_,
                      .humongous = humongous_count_,
                      .in_open_eden = unused_in_eden ? region_ - unused_in_eden : Bytes{},
                      .in_survivor = survivors.space.used,
                      .in_old = in_old_,
                      .in_archive = in_archive_,
                      .in_humongous = in_humongous_}};
}

std::vector<note::RegionLiveness> RegionHeap::liveness() const {
  std::vector<note::RegionLiveness> rows;
  const auto add = [&](RegionKind kind, std::int64_t region, Bytes& left, bool is_live = true) {
    const Bytes used = std::min(left, region_);
    left -= used;
    rows.push_back({kind, bottom_of(region), used, used, is_live ? used : Bytes{}});
  };
  const auto add_runs = [&](RegionKind kind, const std::vector<Run>& runs, Bytes used) {
    for (const Run& run : runs) {
      for (std::int64_t region = run.end() - 1; region >= run.first; --region) add(kind, region, used);
    }
  };
  add_runs(RegionKind::free, free_.runs(), {});
  add_runs(RegionKind::eden, eden.runs, eden.space.used);
  add_runs(RegionKind::survivor, survivors.runs, survivors.space.used);
  for (std::int64_t region = reserved_ - archive_; region < reserved_; ++region) {
    Bytes share = align_down(in_archive_ / archive_, heap_word);
    add(RegionKind::archive, region, share);
  }
  for (const Region* each : old_) {
    rows.push_back({RegionKind::old, bottom_of(each->run.first), each->space.used,
                    each->live_before_marking + each->space.used - each->used_at_marking, each->live(),
                    each->used_at_marking, each->efficiency});
  }
  for (const Region* each : humongous_) {
    Bytes left = each->space.used;
    for (std::int64_t region = each->run.first; region < each->run.end(); ++region) {
      add(region == each->run.first ? RegionKind::humongous : RegionKind::continued, region, left,
          static_cast<bool>(each->live()));
    }
  }
  std::ranges::sort(rows, {}, &note::RegionLiveness::bottom);
  return rows;
}

void RegionHeap::commit(Run run) {
  free_.add(run);
  if (!vm_.setup.notes.regions) return;
  for (std::int64_t region = run.first; region < run.end(); ++region)
    note(RegionAction::commit, RegionKind::free, region, {});
}

std::int64_t RegionHeap::expand(std::int64_t regions) {
  regions = std::min(regions, uncommitted());
  for (std::int64_t left = regions; left > 0;) {
    const Run run = uncommitted_.take_lowest(left);
    commit(run);
    left -= run.count;
  }
  return regions;
}

std::int64_t RegionHeap::shrink(std::int64_t regions) {
  regions = std::min({regions, free(), committed() - 1});
  for (std::int64_t left = regions; left > 0;) {
    const Run run = free_.take_highest(left);
    uncommitted_.add(run);
    untouched_.add(run);
    left -= run.count;
    for (std::int64_t region = run.first; vm_.setup.notes.regions && region < run.end(); ++region)
      note(RegionAction::uncommit, RegionKind::free, region, {});
  }
  return regions;
}

void RegionHeap::cover(YoungRegions& young, RegionKind kind, Duration since) {
  const std::int64_t lacking = regions_for(young.space.used) - young.count;
  const Duration now = vm_.timeline.uptime();
  for (std::int64_t taken = 0; taken < lacking;) {
    const Run run = free_.take_highest(lacking - taken);
    if (!young.runs.empty() && young.runs.back().first == run.end()) {
      young.runs.back() = {run.first, young.runs.back().count + run.count};
    } else {
      young.runs.push_back(run);
    }
    const std::int64_t untouched = untouched_.remove(run);
    if (kind == RegionKind::survivor) fresh_ += region_ * untouched;
    for (std::int64_t index = 0; vm_.setup.notes.regions && index < run.count; ++index) {
      const double left = 1 - static_cast<double>(taken + index) / static_cast<double>(lacking);
      vm_.timeline.note_at(
          now - scaled(now - std::min(since, now), left),
          note::RegionChange{RegionAction::allocate, kind, bottom_of(run.end() - 1 - index)});
    }
    taken += run.count;
    young.count += run.count;
  }
}

Region& RegionHeap::enlist(std::vector<Region*>& list, Run run) {
  if (spare_.empty()) spare_.push_back(&slots_.emplace_back());
  Region& region = *list.emplace_back(spare_.back());
  spare_.pop_back();
  region.run = run;
  region.space.clear();
  region.space.capacity = region_ * run.count;
  region.space.last_collected = eden.space.last_collected;
  region.space.crowd_limit = 0;
  region.marked = region.used_at_marking = region.live_before_marking = {};
  region.efficiency = 0;
  region.holder_age = 0;
  region.census = {};
  region.position = list.size() - 1;
  return region;
}

void RegionHeap::delist(std::vector<Region*>& list, Region& region) {
  list.back()->position = region.position;
  list[region.position] = list.back();
  list.pop_back();
  spare_.push_back(&region);
  free_.add(region.run);
}

void RegionHeap::map_archive(const Cohort& objects, bool is_own_kind) {
  // Objects that may point into the rest of the heap get a region apart from those that may not.
  const std::int64_t count = is_own_kind ? 2 : regions_for(objects.bytes);
  const Run top{reserved_ - count, count};
  free_.remove(top);
  uncommitted_.remove(top);
  if (is_own_kind) {
    archive_ = count;
    in_archive_ = objects.bytes;
    return;
  }
  Cohort left = objects;
  for (std::int64_t index = top.first; index < top.end(); ++index) {
    Region& region = enlist(old_, {index, 1});
    const Bytes part = std::min(left.bytes, region_);
    region.space.cohorts.emplace_back(left).bytes = part;
    grow(region, part);
    left.bytes -= part;
  }
}

Region& RegionHeap::add_old() {
  const Run run = free_.take_lowest(1);
  fresh_ += region_ * untouched_.remove(run);
  return enlist(old_, run);
}

Region& RegionHeap::keep_as_old(YoungRegions& young) {
  Run& newest = young.runs.back();
  const Run run{newest.first++, 1};
  if (--newest.count == 0) young.runs.pop_back();
  --young.count;
  return enlist(old_, run);
}

Bytes RegionHeap::extent_of(Bytes object) const {
  return fills_humongous_tails.has(vm_.setup.jdk) ? align_up(object, region_) : object;
}

Region* RegionHeap::add_humongous(const Cohort& object) {
  const std::int64_t count = regions_for(object.bytes);
  std::optional<Run> run = free_.find(count);
  if (!run && uncommitted() > 0) {
    RegionSet unused = free_;
    for (const Run& each : uncommitted_.runs()) unused.add(each);
    run = unused.find(count);
    for (std::int64_t region = run ? run->first : 0; run && region < run->end(); ++region) {
      if (uncommitted_.remove({region, 1}) > 0) commit({region, 1});
    }
  }
  if (!run) return nullptr;
  free_.remove(*run);
  untouched_.remove(*run);
  Region& region = enlist(humongous_, *run);
  region.space.cohorts.push_back(object);
  region.space.used = extent_of(object.bytes);
  in_humongous_ += region.space.used;
  humongous_count_ += count;
  note(RegionAction::allocate, region);
  return &region;
}

void RegionHeap::release(YoungRegions& young) {
  for (const Run& run : young.runs) free_.add(run);
  young.runs.clear();
  young.count = 0;
  young.space.clear();
}

void RegionHeap::release_old(Region& region) {
  if (&region == open_old) open_old = nullptr;
  in_old_ -= region.space.used;
  delist(old_, region);
}

void RegionHeap::release_humongous(Region& region) {
  in_humongous_ -= region.space.used;
  humongous_count_ -= region.run.count;
  delist(humongous_, region);
}

void RegionHeap::slide_humongous() {
  std::vector<Region*> by_address = humongous_;
  std::ranges::sort(by_address, {}, [](const Region* region) { return region->run.first; });
  for (Region* region : by_address) {
    free_.add(region->run);
    region->run = free_.find(region->run.count).value_or(region->run);
    free_.remove(region->run);
  }
}

void RegionHeap::note(RegionAction action, const YoungRegions& young, RegionKind kind) const {
  if (!vm_.setup.notes.regions) return;
  Bytes unused = region_ * young.count - young.space.used;
  for (std::size_t index = young.runs.size(); index-- > 0;) {
    const Run& run = young.runs[index];
    for (std::int64_t region = run.first; region < run.end(); ++region)
      note(action, kind, region, region_ - std::exchange(unused, {}));
  }
}

void RegionHeap::note_all(RegionAction action) const {
  if (!vm_.setup.notes.regions) return;
  const std::vector<note::RegionLiveness> rows = liveness();
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const bool is_alone = row + 1 == rows.end() || row[1].kind != RegionKind::continued;
    vm_.timeline.note(note::RegionChange{action, row->kind, row->bottom, row->used, is_alone});
  }
}

void RegionHeap::note(RegionAction action, const Region& humongous) const {
  if (!vm_.setup.notes.regions) return;
  const Run& run = humongous.run;
  for (std::int64_t index = 0; index < run.count; ++index) {
    vm_.timeline.note(note::RegionChange{
        action, index == 0 ? RegionKind::humongous : RegionKind::continued, bottom_of(run.first + index),
        std::min(humongous.space.used - region_ * index, region_), run.count == 1});
  }
}

}  // namespace gcsmith::g1
