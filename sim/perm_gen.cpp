#include "sim/perm_gen.h"

#include <cmath>
#include <utility>

#include "sim/shrink_damper.h"

namespace gcsmith {
namespace {

// Serial collects before it has grown by much; the others grow until they cannot.
bool grows_freely(CollectorKind collector) {
  return collector == CollectorKind::parallel || collector == CollectorKind::cms;
}

}  // namespace

PermGen::PermGen(const JvmSetup& setup, JavaFlags& flags, const StartUp& start_up)
    : collector_(setup.collector),
      base_(start_up.with_main_class.other.used + start_up.with_main_class.classes.used),
      initial_(setup.perm.committed),
      step_(std::max(align_down(flags.size("MinPermHeapExpansion"), setup.space_alignment),
                     setup.space_alignment)),
      most_growth_(grows_freely(collector_) ? unlimited : flags.size("MaxPermHeapExpansion")),
      threshold_(initial_ + most_growth_),
      min_free_(std::min(flags.share("MinHeapFreeRatio"), 0.99)) {
  if (base_ > setup.perm.reserved) throw Refusal("java.lang.OutOfMemoryError: PermGen space");
  map_.all = {.used = base_, .reserved = setup.perm.reserved};
  commit(base_);
}

void PermGen::commit(Bytes size) {
  map_.all.committed = size <= initial_ ? initial_ : std::min(round_up(size, step_), map_.all.reserved);
}

bool PermGen::load_below(Bytes threshold, const Cohort& loader) {
  const Bytes used = map_.all.used + loader.bytes;
  if (used > map_.all.committed) {
    if (used > map_.all.reserved || map_.all.committed >= threshold) return false;
    commit(used);
  }
  if (loader.bytes) loaders_.place(loader);
  map_.all.used = used;
  loaded_since_collection_ += loader.bytes;
  return true;
}

void PermGen::unload_dead(Bytes live) {
  loaders_.used = live;
  map_.all.used = base_ + live;
}

void PermGen::move_threshold() {
  const Bytes used = map_.all.used;
  if (collector_ == CollectorKind::parallel) {
    // It leaves room for a padded average of what was loaded between collections.
    constexpr double weight = 0.2;
    constexpr double padding = 3;
    const double loaded = as_double(std::exchange(loaded_since_collection_, {}));
    usual_loading_ += usual_loading_ == 0 ? loaded : weight * (loaded - usual_loading_);
    loading_deviation_ += weight * (std::abs(loaded - usual_loading_) - loading_deviation_);
    commit(used + whole_bytes(usual_loading_ + padding * loading_deviation_));
  } else if (collector_ == CollectorKind::cms) {
    commit(std::max(map_.all.committed, capacity_leaving_free(used, min_free_)));
  } else {
    commit(used);
    threshold_ = map_.all.committed + most_growth_;
  }
}

}  // namespace gcsmith
