#include "models/zgc/relocation_set.h"

#include <bit>
#include <cmath>
#include <span>

namespace gcsmith::zgc {
namespace {

std::int64_t pages_of(const Extent& extent, const ExtentHeap& heap) {
  return extent.kind == PageKind::large ? 1 : extent.size() / heap.page(extent.kind);
}

void count(const Extent& extent, const ExtentHeap& heap, Report& report) {
  const std::int64_t pages = pages_of(extent, heap);
  PageCounts& of_kind = report.pages[index_of(extent.kind)];
  of_kind.candidates += pages;
  of_kind.size += extent.size();
  if (!extent.live) of_kind.empty += extent.size();
  AgeCounts& of_age = report.ages[extent.age];
  of_age.candidates[index_of(extent.kind)] += pages;
  of_age.size += extent.size();
  of_age.live += extent.live;
}

// The set grows for as long as the pages added free enough of their own number.
std::size_t count_worth_moving(std::span<const Extent> sparse, Bytes page, double limit) {
  const double fill = as_double(page - page / 8);
  std::size_t selected = 0;
  double from = 0;
  double live = 0;
  double selected_from = 0;
  double selected_to = 0;
  for (std::size_t index = 0; index < sparse.size(); ++index) {
    from += ratio(sparse[index].size(), page);
    live += as_double(sparse[index].live);
    const double to = std::ceil(live / fill);
    if (1 - (to - selected_to) / (from - selected_from) <= limit) continue;
    selected = index + 1;
    selected_from = from;
    selected_to = to;
  }
  return selected;
}

// A table of a power of two, with twice as many entries as the page has objects.
Bytes forwarding_tables(const Extent& extent, std::int64_t pages) {
  const auto objects = static_cast<std::uint64_t>(extent.objects / static_cast<double>(pages)) + 1;
  return heap_word * static_cast<std::int64_t>(std::bit_ceil(2 * objects)) * pages;
}

}  // namespace

std::size_t select_relocation_set(Marking& marking, const ExtentHeap& heap, double fragmentation_limit,
                                  Report& report) {
  Extents& extents = marking.extents;
  for (const Extents* each : {&marking.empty, &extents}) {
    for (const Extent& extent : *each) count(extent, heap, report);
  }
  Extents moving;
  for (const PageKind kind : {PageKind::medium, PageKind::small}) {
    const auto rest = std::stable_partition(extents.begin(), extents.end(), [&](const Extent& extent) {
      return extent.kind == kind && 1 - extent.density() > fragmentation_limit;
    });
    const std::span sparse(extents.begin(), rest);
    std::ranges::stable_sort(sparse, {}, &Extent::density);
    const auto end = extents.begin() + static_cast<std::ptrdiff_t>(
                                           count_worth_moving(sparse, heap.page(kind), fragmentation_limit));
    std::move(extents.begin(), end, std::back_inserter(moving));
    extents.erase(extents.begin(), end);
  }
  for (const Extent& extent : moving) {
    const std::int64_t pages = pages_of(extent, heap);
    report.pages[index_of(extent.kind)].selected += pages;
    report.pages[index_of(extent.kind)].relocated += extent.live;
    report.ages[extent.age].selected[index_of(extent.kind)] += pages;
    report.forwarding += forwarding_tables(extent, pages);
  }
  extents.insert(extents.begin(), std::move_iterator(moving.begin()), std::move_iterator(moving.end()));
  return moving.size();
}

// The faster objects die off with age and the less of the heap they hold, the longer they stay young.
std::int64_t tenuring_threshold(const Report& report, Bytes soft_max_heap, std::int64_t highest) {
  if (!report.live) return 0;
  double ratios = 0;
  double steps = 0;
  std::int64_t oldest = 0;
  for (std::size_t age = 1; age < report.ages.size(); ++age) {
    if (!report.ages[age].live) continue;
    oldest = static_cast<std::int64_t>(age);
    if (!report.ages[age - 1].live) continue;
    ratios += ratio(report.ages[age].live, report.ages[age - 1].live);
    ++steps;
  }
  const Bytes allocated = report.mark_end.in_generation - report.mark_start.in_generation;
  const Bytes garbage = report.mark_start.in_generation - report.live;
  const double base = std::clamp(16 * ratio(allocated, garbage + Bytes{1}), 2.0, 16.0);
  const double wanted = (steps > 0 ? steps / ratios : 1) *
                        std::log(std::max(ratio(soft_max_heap, report.live), 1.0)) / std::log(base);
  const std::int64_t most = std::min(oldest + 1, highest);
  return std::clamp<std::int64_t>(std::llround(std::min(wanted, 1e3)), std::min<std::int64_t>(1, most), most);
}

}  // namespace gcsmith::zgc
