#pragma once

// Who may take the free regions: the application, the collector for its copies, or the old generation.
// Source: shenandoahFreeSet.cpp.

#include "models/concurrent/extent_heap.h"

namespace gcsmith::shenandoah {

class Regions {
 public:
  Regions(Vm& vm, JavaFlags& flags)
      : heap(vm, vm.setup.shenandoah.region, {}, true),
        vm_(vm),
        reserve_share_(std::clamp(flags.share("ShenandoahEvacReserve"), 0.0, 1.0)) {}

  [[nodiscard]] Bytes size() const { return heap.page(); }
  // Dead regions are free to take at once, but count as used until a cleanup.
  [[nodiscard]] Bytes used() const { return std::min(heap.used() + trash_, vm_.setup.max_heap); }
  [[nodiscard]] Bytes young_capacity() const { return vm_.setup.max_heap - old_capacity(); }
  [[nodiscard]] Bytes old_capacity() const { return std::max(old_capacity_, heap.used_in(true)); }
  [[nodiscard]] Bytes old_available() const {
    return std::min(old_capacity() - heap.used_in(true), heap.free());
  }
  [[nodiscard]] Bytes reserve() const { return std::min(reserve_, heap.free() - old_available()); }
  [[nodiscard]] Bytes wanted_reserve() const { return scaled(young_capacity(), reserve_share_); }
  // To the application.
  [[nodiscard]] Bytes available() const { return heap.free() - old_available() - reserve(); }

  [[nodiscard]] HeapMap map() const {
    HeapMap map = heap.map();
    map.old_space.used = used();
    map.old.committed = map.old_space.capacity = std::max(map.old.committed, used());
    return map;
  }
  [[nodiscard]] FreeSet free_set() const {
    const Bytes free = available();
    // The reserves lie at the top, which is mostly in the longest run.
    const Bytes run = vm_.setup.notes.free_set ? heap.longest_free_run() : Bytes{};
    const Bytes withheld = heap.free() - free;
    return {free, std::min(run > withheld * 2 ? run - withheld : run, free), std::min(trash_, free),
            reserve(), old_available()};
  }

  void trash(Extent& extent) {
    trash_ += extent.size();
    heap.release(extent);
  }
  void clean_up() { trash_ = {}; }
  void rebuild() { reserve_ = std::min(align_up(wanted_reserve(), size()), heap.free() - old_available()); }
  void spend_reserve(Bytes bytes) { reserve_ -= std::min(reserve_, bytes); }
  void set_old_capacity(Bytes capacity) { old_capacity_ = capacity; }

  ExtentHeap heap;

 private:
  Vm& vm_;
  double reserve_share_;
  Bytes reserve_, trash_, old_capacity_;
};

}  // namespace gcsmith::shenandoah
