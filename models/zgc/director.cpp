#include "models/zgc/director.h"

namespace gcsmith::zgc {

using namespace std::chrono_literals;

Director::Director(Vm& vm, JavaFlags& flags, const ExtentHeap& heap)
    : vm_(vm),
      setup_(vm.setup),
      heap_(heap),
      headroom_(setup_.z.reserve ? setup_.z.reserve
                                 : small_page * setup_.concurrent_threads + setup_.z.medium_page),
      spike_tolerance_(setup_.z.has_dynamic_workers && !setup_.z.is_generational &&
                               !flags.given("ZAllocationSpikeTolerance")
                           ? 1
                           : flags.real("ZAllocationSpikeTolerance")),
      is_proactive_(flags.enabled("ZProactive")) {}

Request Director::with_all_workers(Cause cause, bool is_major) const {
  const ZSetup& z = setup_.z;
  const bool borrows = !z.has_dynamic_workers && !z.is_generational && cause != Cause::metadata_threshold;
  return {cause, is_major, borrows ? std::max(z.young_threads, setup_.gc_threads) : z.young_threads,
          z.old_threads};
}

Director::Rate Director::cautious_rate(const Window& rates) const {
  const double margin = rates.deviation() * rarely + 1;
  if (!setup_.z.has_dynamic_workers) return {rates.average() * spike_tolerance_ + margin, 0};
  return {std::max(rates.next(), rates.average()) * spike_tolerance_ + margin,
          rates.deviation() / (rates.average() + 1)};
}

double Director::seconds_left(Bytes capacity, const Rate& rate) const {
  return as_double(std::max(usable(capacity) - heap_.used(), Bytes{})) /
         (rate.bytes_per_second * (1 + rate.unsteadiness));
}

void Director::give_reason(const Request& request) const {
  if (request.cause == Cause::allocation_rate && race_.rate.bytes_per_second > 0) {
    vm_.timeline.give_reason(Rule::running_out, {whole_bytes(race_.rate.bytes_per_second),
                                                 from_seconds(seconds_left(race_.capacity, race_.rate)),
                                                 from_seconds(race_.time)});
  } else {
    vm_.timeline.give_reason(Rule::heap_use, {heap_.used(), setup_.soft_max_heap});
  }
}

bool Director::runs_out_within(double time, Bytes capacity, const Rate& rate) {
  race_ = {time, capacity, rate};
  return lookout_.use_reaches(usable(capacity) -
                              whole_bytes(time * rate.bytes_per_second * (1 + rate.unsteadiness)));
}

double Director::workers_for(double time) const {
  return young.parallel.above(rarely) / std::max(time - young.serial.above(rarely), 0.001);
}

std::int64_t Director::settle_workers(double needed, double time_left, double lag) const {
  const auto whole = [this](double workers) {
    return std::clamp(std::ceil(workers), 1.0, static_cast<double>(setup_.z.young_threads));
  };
  const double fewest = whole(needed);
  const auto last = static_cast<double>(young.workers);
  if (fewest >= last) return std::llround(fewest);
  const double longer = young.time_with(fewest) - young.time_with(last);
  const double next_time_left = time_left + seconds(vm_.timeline.uptime() - young.ended) - longer - lag;
  return std::llround(whole(std::clamp(workers_for(next_time_left) + 0.5, fewest, last)));
}

bool Director::is_warming_up(const History& history) {
  return !history.is_warm() && lookout_.use_reaches(setup_.soft_max_heap * (history.warmups + 1) / 10);
}

bool Director::is_timer_due(const History& history, double interval) {
  return interval > 0 && lookout_.time_reaches(history.ended + from_seconds(interval));
}

bool Director::is_nearly_full() {
  return lookout_.use_reaches(usable(setup_.soft_max_heap) - setup_.soft_max_heap / 20);
}

// A cycle is taken to halve throughput, and may cost a hundredth of it.
bool Director::is_proactive_due(const History& history, double cycle_time) {
  return is_proactive_ && history.is_warm() &&
         lookout_.time_reaches(history.ended + from_seconds(49 * cycle_time)) &&
         (lookout_.use_reaches(history.heap_used_after + setup_.soft_max_heap / 10) ||
          lookout_.time_reaches(history.ended + 5min));
}

}  // namespace gcsmith::zgc
