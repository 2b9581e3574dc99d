#include "models/g1/marking_threshold.h"

namespace gcsmith::g1 {

MarkingThreshold::MarkingThreshold(Vm& vm, JavaFlags& flags, const RegionHeap& heap, double confidence)
    : vm_(vm),
      heap_(heap),
      confidence_(confidence),
      share_(flags.share("InitiatingHeapOccupancyPercent")),
      reserve_share_(flags.share("G1ReservePercent")),
      waste_share_(flags.share("G1HeapWastePercent")),
      samples_needed_(flags.number("G1AdaptiveIHOPNumInitialSamples")),
      is_adaptive_(flags.enabled("G1UseAdaptiveIHOP")) {}

bool MarkingThreshold::is_predicting() const {
  return is_adaptive_ && std::min(marking_seconds_.count(), bytes_per_second_.count()) >= samples_needed_;
}

Bytes MarkingThreshold::target() const {
  return std::min(scaled(vm_.setup.max_heap, std::max(0.0, 1 - reserve_share_ - waste_share_)),
                  scaled(heap_.capacity(), 1 - waste_share_));
}

Bytes MarkingThreshold::get() const {
  if (!is_predicting()) return scaled(heap_.capacity(), share_);
  const Bytes promoted =
      whole_bytes(marking_seconds_.predict(confidence_) * bytes_per_second_.predict(confidence_));
  return std::max(target() - promoted - young_, Bytes{});
}

void MarkingThreshold::after_young_pause(bool was_mixed, Bytes old_growth, Duration period,
                                         Bytes desired_young) {
  old_growth += std::exchange(unsampled_growth_, {});
  const Bytes humongous = heap_.humongous_occupancy();
  const Bytes growth =
      old_growth + std::max(humongous - std::exchange(humongous_before_, humongous), Bytes{});
  const Bytes allocated = old_growth + std::exchange(humongous_allocated_, {});
  if (!was_mixed) {
    bytes_per_second_.sample(as_double(growth) / seconds(period));
    young_ = desired_young;
    period_ = period;
  } else if (started_) {
    marking_seconds_.sample(seconds(vm_.timeline.application_time() - *started_));
    drop_clock();
  } else {
    return;
  }
  if (!vm_.setup.notes.decisions) return;
  vm_.timeline.note(
      note::MarkingThreshold{.threshold = get(),
                             .capacity = heap_.capacity(),
                             .target = target(),
                             .occupancy = heap_.used(),
                             .allocated = allocated,
                             .young = young_,
                             .period = milliseconds(period_),
                             .marking_time = marking_seconds_.last() * 1000,
                             .predicted_marking_time = marking_seconds_.predict(confidence_) * 1000,
                             .predicted_bytes_per_second = bytes_per_second_.predict(confidence_),
                             .is_adaptive = is_adaptive_,
                             .is_predicting = is_predicting()});
}

void MarkingThreshold::skip_pause(Bytes old_growth) {
  unsampled_growth_ += old_growth;
  drop_clock();
}

void MarkingThreshold::after_full_collection() {
  unsampled_growth_ = {};
  drop_clock();
  humongous_before_ = heap_.humongous_occupancy();
  humongous_allocated_ = {};
}

}  // namespace gcsmith::g1
