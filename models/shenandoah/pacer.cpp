#include "models/shenandoah/pacer.h"

namespace gcsmith::shenandoah {

Pacer::Pacer(Vm& vm, JavaFlags& flags, const Regions& regions)
    : vm_(vm),
      regions_(regions),
      is_on_(flags.enabled("ShenandoahPacing")),
      cycle_slack_(flags.share("ShenandoahPacingCycleSlack")),
      idle_slack_(flags.share("ShenandoahPacingIdleSlack")),
      surcharge_(flags.real("ShenandoahPacingSurcharge")),
      longest_delay_(from_seconds(flags.real("ShenandoahPacingMaxDelay") / 1000) +
                     std::chrono::milliseconds{1}) {}

Bytes Pacer::expected_live() {
  if (!std::exchange(has_marked_, true)) return vm_.setup.max_heap / 10;
  markings_.sample(as_double(std::exchange(marked_, {})));
  return whole_bytes(markings_.average());
}

Pacing Pacer::restart(PacedPhase phase, Bytes work) {
  const Bytes heap = vm_.setup.max_heap;
  is_taxing_ = is_on_ && phase < PacedPhase::idle;
  if (phase >= PacedPhase::idle)
    return {
        .phase = phase, .untaxed = phase == PacedPhase::idle ? scaled(heap, idle_slack_) : heap, .tax = 1};

  if (phase == PacedPhase::mark) work = expected_live();
  const Bytes free = regions_.available();
  const Bytes untaxed = scaled(free, cycle_slack_);
  // Evacuation must leave half of what is free to the updating of references.
  double tax = free > untaxed ? ratio(work, free - untaxed) : std::numeric_limits<double>::infinity();
  if (phase != PacedPhase::mark) tax = std::max(1.0, phase == PacedPhase::evacuation ? 2 * tax : tax);
  tax_ = std::max(tax * surcharge_, 1e-9);
  granted_ = regions_.heap.allocated();
  allowed_ = granted_ + untaxed;
  work_ = late_work_ = 0;
  return {phase, work, free, untaxed, tax_};
}

void Pacer::earn(Bytes work, Duration time, Bytes late) {
  work_ = as_double(work - late);
  late_work_ = as_double(late);
  work_began_ = vm_.timeline.uptime();
  work_time_ = std::max(time, Duration{1});
}

double Pacer::budget() const {
  constexpr double near_the_end = 0.9;
  const double done = std::min(seconds(vm_.timeline.uptime() - work_began_) / seconds(work_time_), 1.0);
  return as_double(allowed_ - regions_.heap.allocated()) +
         (work_ * done + (done > near_the_end ? late_work_ : 0)) / tax_;
}

Bytes Pacer::allowance() const {
  if (!is_taxing_) return unlimited;
  return std::max(whole_bytes(std::max(budget(), 0.0)), granted_ - regions_.heap.allocated());
}

Duration Pacer::delay_for(Bytes bytes) {
  const double lacking = as_double(bytes) - budget();
  const Bytes buffers = std::min(regions_.size() * vm_.application.threads, regions_.heap.band());
  granted_ = regions_.heap.allocated() + std::max(bytes, buffers);
  if (work_ == 0) return longest_delay_;
  // Waiting threads are told of progress every 10 ms.
  constexpr Duration until_told = std::chrono::milliseconds{5};
  return std::min(scaled(work_time_, std::max(lacking, 0.0) * std::min(tax_, 1e12) / work_) + until_told,
                  longest_delay_);
}

}  // namespace gcsmith::shenandoah
