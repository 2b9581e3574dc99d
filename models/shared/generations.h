#pragma once

// Eden, two survivor spaces and old, with the two ways of collecting them. It decides nothing.

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "models/shared/dead_wood.h"
#include "models/shared/free_list.h"
#include "sim/vm.h"

namespace gcsmith {

// The promotion buffers of parallel workers. Their unused ends count as used.
struct CopyBuffers {
  Bytes young, old;
  std::int64_t workers = 0;  // none: objects are copied straight to their place
  // ParNew makes its last buffers as small as they must be. It also goes depth first from the threads'
  // stacks, so short-lived objects have the first claim on the survivor space.
  bool are_par_news = false;
};

struct Scavenge {
  Work work;
  Bytes survived, promoted, unpromoted_object;
  bool overflowed = false, failed = false;
};

class Generations {
 public:
  Generations(Vm& vm, GenerationMap young_bounds, GenerationMap old_bounds, Bytes old_growth_step,
              Bytes old_grain);

  Space& from() { return survivors_[from_index_]; }
  Space& to() { return survivors_[1 - from_index_]; }
  [[nodiscard]] const Space& from() const { return survivors_[from_index_]; }
  [[nodiscard]] const Space& to() const { return survivors_[1 - from_index_]; }
  void swap_survivors() { from_index_ = 1 - from_index_; }

  [[nodiscard]] Bytes young_used() const { return eden.used + from().used; }
  [[nodiscard]] Bytes capacity() const { return young.committed + old.capacity; }
  [[nodiscard]] Bytes used() const { return young_used() + old.used; }
  [[nodiscard]] Bytes old_reserved() const { return old_reserved_; }
  // Counting what old could still commit.
  [[nodiscard]] Bytes old_available() const { return old_reserved_ - old.used; }
  [[nodiscard]] Bytes grain() const { return old_grain_; }
  [[nodiscard]] bool fits_in_old(Bytes object) const {
    return object <= (free_list ? free_list->largest_fit(old, object) : old.free());
  }
  [[nodiscard]] HeapMap map() const {
    return {young,
            {old.bottom, old.capacity, old_reserved_},
            eden.map(),
            from().map(),
            to().map(),
            old.map(),
            vm_.classes->map(),
            collections,
            full_collections,
            free_list && vm_.setup.reports_free_chunks ? free_list->chunks(old) : FreeChunks{}};
  }

  void place_in_old(const Cohort& object);
  // Commits at least that much more of old, as far as it is reserved.
  void expand_old(Bytes bytes);

  // Copies what is alive in young to `to`, or to old from that age on or for lack of room. On success eden
  // and `from` are empty and the caller swaps the survivors. On failure a compaction must follow.
  Scavenge scavenge(std::int64_t tenuring_threshold, const CopyBuffers& buffers);

  using DensePrefix = std::function<Bytes(std::span<const Layer> old_layers, Bytes live_in_heap)>;
  // Slides everything alive down into old and then young. Where old overflows, `granule` of it may stay free.
  Work compact(bool clear_soft_references, const DensePrefix& dense_prefix, Bytes granule);

  GenerationMap young;
  Space eden, old;
  std::optional<FreeList> free_list;  // where old is swept, and so is not one stretch of free memory
  std::int64_t collections = 0, full_collections = 0;

 private:
  Bytes copy_to_survivor(const CopyBuffers& buffers);
  Bytes pack_short_lived_first(Bytes room);
  Bytes promote(const CopyBuffers& buffers);
  Bytes promote_into_chunks();
  [[nodiscard]] Bytes with_buffer_ends(const std::vector<Cohort>& cohorts, Bytes buffer,
                                       std::int64_t workers);
  Bytes slide_old(Bytes prefix);

  Vm& vm_;
  Random random_;
  Bytes old_reserved_, old_growth_step_, old_grain_;
  std::array<Space, 2> survivors_;
  std::size_t from_index_ = 0;
  std::vector<Cohort> to_survivor_, to_old_, put_aside_;
  std::vector<Layer> layers_;
  Duration last_scavenge_{};
};

}  // namespace gcsmith
