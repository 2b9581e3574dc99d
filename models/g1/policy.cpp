#include "models/g1/policy.h"

#include "models/g1/traits.h"
#include "models/shared/tenuring.h"

namespace gcsmith::g1 {

using namespace std::chrono_literals;
using note::MixedMoment;
using note::Occasion;

namespace {

// How many deviations a prediction lies above the mean.
double margin_of_predictions(JavaFlags& flags) {
  const double confidence = std::min(flags.share("G1ConfidencePercent"), 1.0);
  return inverts_confidence.has(flags.jdk()) ? 1 - confidence : confidence;
}

}  // namespace

Policy::Policy(Vm& vm, JavaFlags& flags, const RegionHeap& heap)
    : vm_(vm),
      heap_(heap),
      jdk_(vm.setup.jdk),
      predictions_(vm.setup, margin_of_predictions(flags)),
      sizer_(vm.setup, flags, heap, predictions_),
      candidates_(vm, flags, heap, predictions_),
      threshold_(vm, flags, heap, predictions_.confidence()),
      survivor_ratio_(std::max<std::int64_t>(flags.number("SurvivorRatio"), 1)),
      survivor_target_(flags.share("TargetSurvivorRatio")),
      copy_margin_(1 + flags.share("TargetPLABWastePct")),
      prevents_failure_(flags.enabled("G1UsePreventiveGC")) {
  tenuring_.threshold = tenuring_.max_threshold = flags.number("MaxTenuringThreshold");
}

void Policy::resize_young() {
  young_ = sizer_.choose(stage_ == Stage::mixed, stage_ == Stage::young_only ? 0 : candidates_.least_time());
}

note::PreventivePause Policy::room_for_copies(std::int64_t eden, std::int64_t request) const {
  const auto regions = [this](double copies) {
    return static_cast<std::int64_t>(std::ceil(copies * copy_margin_));
  };
  const double from_eden = predictions_.eden_copies(eden + 1);
  const double from_survivors = predictions_.survivor_copies(heap_.survivors.space.used);
  const std::int64_t for_old = regions(ratio(candidates_.least_live(), heap_.region_size()));
  return {.eden = eden,
          .survivors = heap_.survivors.count,
          .old = heap_.old_count(),
          .for_eden = regions(from_eden),
          .for_survivors = regions(from_survivors),
          .for_old = for_old,
          .needed = regions(from_eden + from_survivors) + for_old,
          .free = heap_.free() + heap_.uncommitted() + heap_.eden.count - eden,
          .request = request};
}

bool Policy::needs_preventive_pause(std::int64_t regions) const {
  if (!prevents_failure_ ||
      (heap_.eden.count + heap_.survivors.count == 0 && !candidates_.are_worth_a_pause()))
    return false;
  const note::PreventivePause room = room_for_copies(heap_.eden.count, regions);
  // The JVM's subtraction is unsigned, so with nothing free it finds no lack.
  const bool is_needed = room.free >= regions && room.needed > room.free - regions;
  if (is_needed && vm_.setup.notes.decisions) vm_.timeline.note(room);
  return is_needed;
}

std::int64_t Policy::eden_limit() const {
  std::int64_t most = std::min(eden_target(), heap_.eden.count + heap_.free());
  const auto has_room = [this](std::int64_t eden) {
    const note::PreventivePause room = room_for_copies(eden, 1);
    return room.needed < room.free;
  };
  if (!prevents_failure_ || most <= 1 || has_room(most - 1)) return most;
  std::int64_t fewest = std::max<std::int64_t>(heap_.eden.count, 1);
  while (fewest < most) {
    const std::int64_t middle = (fewest + most) / 2;
    if (has_room(middle)) {
      fewest = middle + 1;
    } else {
      most = middle;
    }
  }
  return most;
}

bool Policy::is_above_threshold(Occasion occasion, Bytes request) const {
  if (is_in_cycle_ || (stage_ == Stage::before_mixed && skips_needless_prepare_mixed.has(jdk_))) return false;
  const Bytes threshold = threshold_.get();
  if (heap_.old_occupancy() + request <= threshold) return false;
  const bool requests = stage_ == Stage::young_only;
  if (vm_.setup.notes.decisions) {
    vm_.timeline.note(note::OccupancyAboveThreshold{requests, occasion, heap_.old_occupancy(), request,
                                                    threshold, heap_.capacity()});
  }
  return requests;
}

void Policy::check_threshold() { wants_cycle_ = is_above_threshold(Occasion::end_of_pause) || wants_cycle_; }

void Policy::request_cycle(Cause cause) {
  wants_cycle_ = true;
  if (vm_.setup.notes.decisions) vm_.timeline.note(note::CycleRequest{cause});
}

Role Policy::choose_role(Cause cause) {
  // Up to JDK 8, any request breaks off the mixed pauses.
  const bool may_start =
      stage_ == Stage::young_only || cause == Cause::system_gc || !has_many_marking_phases.has(jdk_);
  if (wants_cycle_ && !is_in_cycle_ && may_start) {
    wants_cycle_ = false;
    if (stage_ != Stage::young_only) threshold_.drop_clock();
    stage_ = Stage::young_only;
    candidates_.clear();
    if (vm_.setup.notes.decisions) vm_.timeline.note(note::CycleStart{});
    return Role::concurrent_start;
  }
  if (stage_ == Stage::mixed) return Role::mixed;
  return stage_ == Stage::before_mixed && skips_needless_prepare_mixed.has(jdk_) ? Role::prepare_mixed
                                                                                 : Role::normal;
}

PausePlan Policy::plan_pause(Role role, std::int64_t cards) {
  survivor_limit_ = (young_.target + survivor_ratio_ - 1) / survivor_ratio_;
  tenuring_.desired_survivor =
      align_down(scaled(heap_.region_size() * survivor_limit_, survivor_target_), heap_word);
  tenuring_.threshold = tenuring_threshold(tenuring_);
  if (caps_survivors_by_free_regions.has(jdk_))
    survivor_limit_ = std::min(survivor_limit_, heap_.free() + heap_.uncommitted());

  const double copies =
      predictions_.eden_copies(heap_.eden.count) + predictions_.survivor_copies(heap_.survivors.space.used);
  note::CollectionSet choice{
      .cards = cards,
      .eden = heap_.eden.count,
      .survivors = heap_.survivors.count,
      .goal = sizer_.pause_goal(),
      .base_time = predictions_.base_time(),
      .young_time = predictions_.young_time(heap_.eden.count + heap_.survivors.count, copies)};
  const auto old = candidates_.take(role == Role::mixed, sizer_.is_adaptive(), choice);
  if (vm_.setup.notes.decisions) vm_.timeline.note(choice);
  return {role,
          {old, *tenuring_.threshold, survivor_limit_},
          tenuring_,
          choice.optional > 0 ? choice.optional_time / (choice.young_time + choice.old_time) : 0};
}

bool Policy::confirms_cycle(Cause cause) const {
  return cause != Cause::g1_humongous_allocation || !undoes_cycles.has(jdk_) ||
         is_above_threshold(Occasion::second_look);
}

void Policy::start_cycle(bool times_it) {
  is_in_cycle_ = true;
  if (times_it) threshold_.start_clock();
}

void Policy::retain(const std::vector<Region*>& failed) {
  if (retains_failed_regions.has(jdk_)) candidates_.retain(failed);
}

void Policy::advance_stage(Role role) {
  if (role == Role::concurrent_start) return;
  check_threshold();
  if (stage_ == Stage::young_only) return;
  const bool is_first = stage_ == Stage::before_mixed;
  const bool is_mixed = role == Role::prepare_mixed ||
                        candidates_.decide(is_first ? MixedMoment::before_first : MixedMoment::before_next);
  stage_ = is_mixed ? Stage::mixed : Stage::young_only;
  if (is_mixed) return;
  candidates_.clear();
  if (is_first) threshold_.drop_clock();
  if (has_many_marking_phases.has(jdk_)) check_threshold();
}

void Policy::after_young_pause(const PausePlan& plan, const Evacuated& done, const RegionMap& before,
                               const PauseTimes& times, Cause cause) {
  const Duration now = vm_.timeline.application_time();
  const Duration ran = now - std::exchange(last_pause_, now);
  const Duration period = ran > 0ns ? ran : 1ms;
  tenuring_.ages = ages_in(heap_.survivors.space);
  predictions_.sample(done, before, std::ssize(plan.set.old), times);
  if (!done.failed) predictions_.sample_allocation(static_cast<double>(before.eden) / milliseconds(period));
  advance_stage(plan.role);
  // An idle application says nothing about a busy one.
  if (cause == Cause::g1_periodic) {
    threshold_.skip_pause(done.old_growth);
    return;
  }
  resize_young();
  if (has_many_marking_phases.has(jdk_))
    threshold_.after_young_pause(plan.role == Role::mixed, done.old_growth, period,
                                 heap_.region_size() * young_.desired);
}

void Policy::after_cleanup() {
  if (!skips_needless_prepare_mixed.has(jdk_) || candidates_.decide(MixedMoment::after_marking)) {
    stage_ = Stage::before_mixed;
    return;
  }
  candidates_.clear();
  threshold_.drop_clock();
}

void Policy::after_full_collection() {
  stage_ = Stage::young_only;
  predictions_.forget_survivors();
  threshold_.after_full_collection();
  wants_cycle_ = checks_threshold_after_full.has(jdk_) && is_above_threshold(Occasion::end_of_full);
  resize_young();
}

}  // namespace gcsmith::g1
