#include "models/concurrent/extent_heap.h"

#include <cmath>

namespace gcsmith {
namespace {

constexpr std::int64_t bands_in_a_cycle = 12;
constexpr std::int64_t most_bands = 64;
constexpr std::size_t usual_extents = 2 * most_bands;

// Survivors lie at random, so where they are few some pages have none.
std::int64_t occupied_pages(const Extent& extent, Bytes page) {
  constexpr double crowded = 16;
  const std::int64_t pages = extent.size() / page;
  const double per_page = extent.objects / static_cast<double>(pages);
  if (per_page > crowded) return pages;
  const std::int64_t expected = std::llround(static_cast<double>(pages) * -std::expm1(-per_page));
  return std::min(std::max(expected, align_up(extent.live, page) / page), pages);
}

}  // namespace

ExtentHeap::ExtentHeap(Vm& vm, Bytes page, Bytes medium_page, bool has_addresses)
    : vm_(vm),
      page_(page),
      medium_page_(medium_page),
      band_(align_up(vm.setup.max_heap / most_bands, page)),
      committed_(vm.setup) {
  if (!has_addresses) return;
  const std::int64_t pages = vm.setup.max_heap / page;
  free_.emplace(pages).add({0, pages});
}

void ExtentHeap::boot(std::uint32_t jvm_source) {
  // Only G1 and, from JDK 21, the collectors with compressed pointers load the archived objects.
  const HeapAtStart& start = vm_.start_up.heap;
  const Bytes allocated = std::min(start.allocated + start.archived, vm_.setup.max_heap / 2);
  Extent first{.space = {.used = allocated}};
  first.space.enrol(vm_.population.cohort(
      jvm_source, 0, 0, std::min(live_at_start(start, vm_.seed) + start.archived, allocated)));
  grow(first, align_up(allocated, page_), false);
  give_back(std::move(first));
  vm_.flow.aim(open_.space, {});
}

Bytes ExtentHeap::longest_free_run() const {
  std::int64_t longest = 0;
  for (const Run& run : free_->runs()) longest = std::max(longest, run.count);
  return page_ * longest;
}

HeapMap ExtentHeap::map() const {
  const JvmSetup& setup = vm_.setup;
  HeapMap map{.old = {setup.heap_bottom, committed(), setup.max_heap},
              .old_space = {setup.heap_bottom, used(), committed()},
              .metaspace = vm_.classes->map(),
              .young_pages = pages_[0],
              .old_pages = pages_[1]};
  map.young_pages[index_of(PageKind::small)] += uncovered();
  return map;
}

void ExtentHeap::count_taken(Extent& extent, Bytes size) {
  extent.space.capacity += size;
  pages_like(extent) += size;
  const Bytes now = used();
  committed_.cover(now);
  for (Watermarks& marks : watermarks_) marks.high = std::max(marks.high, now);
}

void ExtentHeap::grow(Extent& extent, Bytes size, bool from_top) {
  for (std::int64_t wanted = free_ ? size / page_ : 0; wanted > 0;) {
    const Run run = from_top ? free_->take_highest(wanted) : free_->take_lowest(wanted);
    extent.runs.push_back(run);
    wanted -= run.count;
  }
  count_taken(extent, size);
}

void ExtentHeap::release(Extent& extent) {
  committed_.note_peak(used(), vm_.timeline.uptime());
  pages_like(extent) -= std::exchange(extent.space.capacity, {});
  for (const Run& run : extent.runs) free_->add(run);
  extent.runs.clear();
  for (Watermarks& marks : watermarks_) marks.low = std::min(marks.low, used());
}

void ExtentHeap::promote(Extent& extent) {
  pages_like(extent) -= extent.size();
  extent.is_old = true;
  pages_like(extent) += extent.size();
}

void ExtentHeap::seal(Extent& open) {
  if (!open.size()) return;
  open.live = open.space.used;
  give_back(std::exchange(open, Extent{.kind = open.kind}));
}

void ExtentHeap::catch_up(Bytes request) {
  if (const Bytes pages = uncovered()) {
    allocated_ += pages;
    grow(open_, pages, false);
  }
  if (band_ - open_.space.used >= request) return;
  vm_.flow.settle(vm_.timeline.application_time());
  seal(open_);
}

void ExtentHeap::place_small(const Cohort& object) {
  open_.space.place(object);
  vm_.tidy(open_.space);
}

Bytes ExtentHeap::needed_for(Bytes size, PageKind kind) const {
  if (kind == PageKind::large) return align_up(size, page_);
  return size <= open_medium_.space.free() ? Bytes{} : medium_page_;
}

void ExtentHeap::place(const Cohort& object, PageKind kind) {
  const Bytes pages = needed_for(object.bytes, kind);
  allocated_ += pages;
  if (kind == PageKind::large) {
    Extent extent{.kind = kind, .live = object.bytes};
    extent.space.place(object);
    if (free_) free_->remove(extent.runs.emplace_back(*free_->find(pages / page_)));
    count_taken(extent, pages);
    give_back(std::move(extent));
    return;
  }
  if (pages) {
    open_medium_.space.used = open_medium_.size();
    if (open_medium_.size() >= band_) seal(open_medium_);
    grow(open_medium_, pages);
  }
  open_medium_.space.place(object);
  vm_.tidy(open_medium_.space);
}

void ExtentHeap::give_back(Extent&& extent) {
  const std::size_t generation = extent.is_old ? 1 : 0;
  Extents& extents = generations_[generation];
  extents.push_back(std::move(extent));
  if (extents.size() <= std::max(usual_extents, crowd_limits_[generation])) return;
  join_alike(extents, band_);
  crowd_limits_[generation] = 2 * extents.size();
}

void ExtentHeap::trace(Extent&& extent, bool clear_soft_references, Marking& marking) {
  const Bytes bytes = marking.live.bytes;
  const double objects = marking.live.objects;
  const double scattered = marking.live.scattered;
  marking.size += extent.size();
  vm_.trace(extent.space, clear_soft_references, marking.live);
  extent.live = marking.live.bytes - bytes;
  extent.objects = marking.live.objects - objects;
  extent.scattered = marking.live.scattered - scattered;
  if (extent.live && extent.kind != PageKind::large) {
    const Bytes each = page(extent.kind);
    if (const Bytes empty = extent.size() - each * occupied_pages(extent, each))
      marking.empty.push_back(split_off_empty(extent, empty, each));
  }
  (extent.live ? marking.extents : marking.empty).push_back(std::move(extent));
}

void ExtentHeap::mark(bool old, bool clear_soft_references, Marking& marking) {
  if (!old) {
    catch_up(unlimited);
    seal(open_medium_);
    // A cycle costs what its extents do, and they need only resolve what it allocates.
    const Bytes lately = allocated_ - std::exchange(allocated_at_marking_, allocated_);
    band_ = align_up(std::max(lately / bands_in_a_cycle, vm_.setup.max_heap / most_bands), page_);
  }
  Extents& extents = generations_[old ? 1 : 0];
  for (Extent& extent : extents) trace(std::move(extent), clear_soft_references, marking);
  extents.clear();
  crowd_limits_[old ? 1 : 0] = 0;
}

}  // namespace gcsmith
