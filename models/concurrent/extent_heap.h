#pragma once

// The heap of ZGC and of Shenandoah: whole pages, held by extents. A cycle takes the extents that it marks
// out of the heap's lists and gives back those that stay, so what is allocated meanwhile is left alone.

#include <optional>

#include "models/concurrent/committed_memory.h"
#include "models/concurrent/extent.h"
#include "sim/vm.h"

namespace gcsmith {

// The extents that a marking found, and what is alive in them.
struct Marking {
  Extents extents;
  Extents empty;
  Census live;
  Bytes size;
};

class ExtentHeap {
 public:
  struct Watermarks {
    Bytes high, low;
  };

  // With addresses, a large object needs neighbouring pages.
  ExtentHeap(Vm& vm, Bytes page, Bytes medium_page, bool has_addresses);

  void boot(std::uint32_t jvm_source);

  [[nodiscard]] Bytes page(PageKind kind = PageKind::small) const {
    return kind == PageKind::medium ? medium_page_ : page_;
  }
  [[nodiscard]] Bytes used_in(bool old) const {
    const auto& [small, medium, large] = pages_[old ? 1 : 0];
    return small + medium + large + (old ? Bytes{} : uncovered());
  }
  [[nodiscard]] Bytes used() const { return used_in(false) + used_in(true); }
  [[nodiscard]] Bytes free() const { return vm_.setup.max_heap - used(); }
  [[nodiscard]] Bytes committed() const { return std::max(committed_.bytes(), used()); }
  // By the application so far, in whole pages.
  [[nodiscard]] Bytes allocated() const { return allocated_ + uncovered(); }
  [[nodiscard]] Bytes longest_free_run() const;
  [[nodiscard]] HeapMap map() const;
  // Of use, since they were last set.
  Watermarks& watermarks(bool old) { return watermarks_[old ? 1 : 0]; }

  // For small objects, if the application may take `spare` bytes of further pages.
  [[nodiscard]] Bytes room(Bytes spare) const {
    const Bytes filled = open_.space.used;
    return std::min(band_, align_up(filled, page_) + align_down(std::max(spare, Bytes{}), page_)) - filled;
  }
  void fill(Bytes bytes) { open_.space.used += bytes; }
  // Takes the pages that small objects have filled unseen, and begins a new extent if this one has no room.
  void catch_up(Bytes request = {});
  void place_small(const Cohort& object);
  // The further pages that an object of that kind would take.
  [[nodiscard]] Bytes needed_for(Bytes size, PageKind kind) const;
  [[nodiscard]] bool has_run_for(Bytes size) const {
    return !free_ || free_->find(align_up(size, page_) / page_);
  }
  void place(const Cohort& object, PageKind kind);

  // Takes a generation's extents as they are now, and adds them to the marking.
  void mark(bool old, bool clear_soft_references, Marking& marking);
  // Finds what is alive in an extent that a cycle holds, and splits off its empty pages.
  void trace(Extent&& extent, bool clear_soft_references, Marking& marking);
  void give_back(Extent&& extent);
  void promote(Extent& extent);
  // Pages for the collector's copies. There must be enough.
  void grow(Extent& extent, Bytes size, bool from_top = true);
  void release(Extent& extent);
  [[nodiscard]] Bytes band() const { return band_; }

  [[nodiscard]] Duration uncommit_due() const { return committed_.due(); }
  Bytes uncommit() {
    committed_.cover(used());
    return committed_.uncommit(used(), vm_.timeline.uptime());
  }

 private:
  [[nodiscard]] Bytes uncovered() const { return align_up(open_.space.used, page_) - open_.size(); }
  Bytes& pages_like(const Extent& extent) { return pages_[extent.is_old ? 1 : 0][index_of(extent.kind)]; }
  void count_taken(Extent& extent, Bytes size);
  void seal(Extent& open);

  Vm& vm_;
  Bytes page_, medium_page_, band_;
  Extent open_, open_medium_{.kind = PageKind::medium};
  std::array<Extents, 2> generations_;
  std::array<std::size_t, 2> crowd_limits_{};
  std::array<PageMap, 2> pages_{};
  std::array<Watermarks, 2> watermarks_{};
  Bytes allocated_, allocated_at_marking_;
  CommittedMemory committed_;
  std::optional<RegionSet> free_;
};

}  // namespace gcsmith
