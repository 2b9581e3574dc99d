#include "models/parallel/young_layout.h"

namespace gcsmith {
namespace {

Bytes between(Address low, Address high) { return {high - low}; }
Address top_of(const GenerationMap& young) { return young.bottom + young.committed.count; }
Bytes occupied(const Space& space, Bytes grain) { return std::max(align_up(space.used, grain), grain); }

// Only the free end of the upper survivor space can be given back.
void commit(Generations& heap, Bytes desired) {
  Space& upper = heap.from().bottom > heap.to().bottom ? heap.from() : heap.to();
  const Bytes pinned = between(heap.young.bottom, upper.bottom) + occupied(upper, heap.grain());
  heap.young.committed = std::max(desired, pinned);
  upper.capacity = std::min(upper.capacity, between(upper.bottom, top_of(heap.young)));
}

}  // namespace

void lay_out_young(Generations& heap, std::int64_t survivors_in_young) {
  const Bytes survivor =
      std::max(align_down(heap.young.committed / survivors_in_young, heap.grain()), heap.grain());
  heap.eden.bottom = heap.young.bottom;
  heap.eden.capacity = heap.young.committed - survivor * 2;
  heap.to().bottom = heap.eden.end();
  heap.to().capacity = heap.from().capacity = survivor;
  heap.from().bottom = heap.to().end();
}

std::optional<SurvivorMove> resize_young(Generations& heap, Bytes min_young, Bytes eden, Bytes survivor) {
  const Bytes wanted = eden + survivor * 2;
  commit(heap, std::clamp(wanted, min_young, heap.young.reserved));
  Space& from = heap.from();
  Space& to = heap.to();
  if (heap.eden.used || to.used) return std::nullopt;
  if (heap.eden.capacity == eden && from.capacity == survivor && to.capacity == survivor) return std::nullopt;

  const SurvivorMove move{from.capacity, to.capacity};
  const Address top = top_of(heap.young);
  Address to_end = top;
  if (from.bottom < to.bottom) {
    if (top - survivor.count < from.end()) from.capacity = occupied(from, heap.grain());
    to.bottom = std::max(top - survivor.count, from.end());
  } else {
    to_end = std::min(top - survivor.count, from.bottom);
    to.bottom = std::max(to_end - survivor.count, heap.eden.bottom + heap.grain().count);
  }
  to.capacity = between(to.bottom, to_end);
  const Bytes below_survivors = between(heap.eden.bottom, std::min(from.bottom, to.bottom));
  heap.eden.capacity = wanted <= min_young ? below_survivors : std::min(eden, below_survivors);
  return move;
}

}  // namespace gcsmith
