#include "emitters/unified/shenandoah/notes.h"

#include <fmt/format.h>

#include "emitters/unified/shenandoah/patterns.h"
#include "emitters/unified/zgc/patterns.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace shenandoah;

using sh::Cancellation;

std::int64_t percent(Bytes part, Bytes whole) {
  return whole ? static_cast<std::int64_t>(100 * ratio(part, whole)) : 0;
}

struct Printer {
  DecoratedText& log;
  const JvmSetup& setup;
  const HotSpotNames& names;
  const CycleTag& tag;

  [[nodiscard]] bool has(Releases releases) const { return releases.has(setup.jdk); }
  [[nodiscard]] std::size_t generation() const { return (index_of(tag.generation) + 3) % 4; }

  void cancel(Cancellation reason) const {
    if (has(sh::is_late)) log.clear_id();
    log.line_on(has(sh::is_late) ? Channel::thread : Channel::gc, sh::cancelling, reason);
  }

  void print_running_out(const Trigger& trigger) const {
    const Bytes headroom = std::max(trigger.size - trigger.spike - trigger.penalty, Bytes{});
    const Bytes rate = whole_bytes(trigger.bytes_per_second);
    const bool is_spike = trigger.reason == Reason::spike;
    if (has(sh::is_early)) {
      const std::size_t unit = ProperSize::unit_for(rate);
      log.line(sh::early_running_out, trigger.milliseconds, column(rate.count >> (10 * unit), 0), unit,
               headroom);
    } else {
      log.line(sh::running_out, generation(), trigger.milliseconds, is_spike, rate, headroom, is_spike,
               trigger.deviations);
    }
    if (!is_spike) log.line(sh::headroom, trigger.size, trigger.spike, trigger.penalty, headroom);
  }

  void operator()(const Trigger& trigger) const {
    const std::size_t of = generation();
    switch (trigger.reason) {
      case Reason::little_free: log.line(sh::little_free, of, trigger.size, trigger.limit); break;
      case Reason::learning:
        log.line(sh::learning, of, trigger.count, trigger.of, trigger.size, trigger.limit);
        break;
      case Reason::average_rate:
      case Reason::spike: print_running_out(trigger); break;
      case Reason::allocated: log.line(sh::much_allocated, trigger.size, trigger.limit); break;
      case Reason::interval:
        log.line(sh::long_idle, of, std::llround(trigger.milliseconds), trigger.count);
        break;
      case Reason::request:
        log.line(sh::request, of,
                 has(sh::has_free_channel)           ? 2U
                 : trigger.cause == Cause::system_gc ? 0U
                                                     : 1U,
                 names.of(trigger.cause));
        break;
      case Reason::old_growth:
        log.line(sh::old_growth, trigger.limit, trigger.size,
                 100 * ratio(trigger.size - trigger.limit, std::max(trigger.limit, heap_word)));
        break;
      case Reason::expedite_mixed: log.line(sh::expedite_mixed, trigger.count); break;
      default: log.line(sh::plain_trigger, of, index_of(trigger.reason) - index_of(Reason::at_once));
    }
  }

  void operator()(const FreeSet& set) const { print_free_set(log, setup, set); }

  void operator()(const Pacing& pacing) const {
    if (pacing.phase == PacedPhase::idle) {
      if (!has(sh::has_generations)) log.clear_id();
      log.line(sh::idle, pacing.untaxed, pacing.tax);
    } else if (pacing.phase > PacedPhase::idle) {
      log.line(sh::untaxed, pacing.phase == PacedPhase::preclean, pacing.untaxed);
    } else {
      log.line(sh::taxed, index_of(pacing.phase), pacing.work, pacing.free, pacing.untaxed, pacing.tax);
    }
  }

  void operator()(const Limits& limits) const {
    const Heuristics heuristics = setup.shenandoah.heuristics;
    if (tag.generation == Generation::young) {
      log.line(sh::young_limits, limits.most_live, limits.free);
    } else if (tag.generation == Generation::global) {
      log.line(sh::global_limits, limits.most_live, Bytes{}, limits.free);
    } else if (heuristics == Heuristics::adaptive) {
      log.line(sh::adaptive_limits, limits.target_free, limits.free, has(sh::has_generations),
               limits.most_live, limits.least_garbage);
    } else if (heuristics == Heuristics::compact) {
      log.line(sh::compact_limits, limits.free, limits.most_live);
    }
  }

  void operator()(const Garbage& found) const {
    const Bytes all = found.immediate + found.chosen;
    const auto share = [&](Bytes part) { return percent(part, found.total); };
    if (!has(sh::has_generations)) {
      log.line(sh::garbage, all, share(all), found.immediate, share(found.immediate), found.chosen,
               share(found.chosen));
      return;
    }
    const EvacuationPlan& plan = found.plan;
    if (tag.generation != Generation::unknown && found.chosen_regions > 0)
      log.line(sh::chosen, plan.young, plan.promoted, plan.old);
    log.line(sh::late_garbage, all, share(all), found.immediate, share(found.immediate),
             found.immediate_regions, found.chosen, share(found.chosen), found.chosen_regions);
    if (tag.generation != Generation::unknown && found.chosen_regions > 0)
      log.line(sh::targets, plan.young, plan.promoted, plan.old, plan.young + plan.promoted + plan.old);
  }

  void operator()(const ReferenceWork& work) const {
    const auto print = [&](std::size_t stage, const ReferenceCounts& counts,
                           const ReferenceCounts& of_the_jvm) {
      log.line(sh::reference_counts, stage, counts[0] + of_the_jvm[0], counts[1] + of_the_jvm[1], counts[2],
               counts[3] + of_the_jvm[3]);
    };
    print(0, work.met, {1, 5, 0, 1});
    print(1, work.cleared, {0, 0, 0, 1});
    print(2, work.cleared, {});
  }

  void operator()(ClearsSoftReferences /*note*/) const {
    if (!has(sh::is_early)) log.line(z::clearing_soft_references, false);
  }

  void operator()(const Progress& made) const {
    const bool has_room = made.free >= made.free_needed;
    const bool has_freed = made.freed >= setup.shenandoah.region;
    log.line(sh::progress, has_room, false, made.free, made.free_needed);
    if (has_room) log.line(sh::progress, has_freed, true, made.freed, setup.shenandoah.region);
    if (!has_room || has_freed) return;
    for (const bool is_external : {false, true})
      log.line(sh::defragmentation, false, is_external, true, 0.0, 1.0);
  }

  void operator()(const AllocationFailure& failure) const {
    const Cancellation reason =
        failure.is_for_evacuation ? Cancellation::evacuation : Cancellation::allocation;
    if (!failure.is_for_evacuation) log.set_writer(Writer::main);
    if (has(sh::is_late)) cancel(reason);
    failure.is_for_evacuation ? log.line(sh::evacuation_failed, failure.size)
                              : log.line(sh::allocation_failed, failure.is_buffer ? 0U : 1U, failure.size);
    if (!has(sh::is_late)) cancel(reason);
  }

  void operator()(const Upgrade& upgrade) const {
    if (has(sh::has_free_channel)) {
      log.line(sh::remark, index_of(sh::Remark::upgrading));
    } else if (!upgrade.is_for_want_of_progress) {
      log.line(sh::remark, index_of(sh::Remark::cannot_finish));
    }
    if (upgrade.is_for_want_of_progress) cancel(Cancellation::upgrade);
  }

  void operator()(const ReserveReleased& moved) const {
    has(sh::has_generations) ? log.line(sh::reserve_released, moved.young + moved.old, moved.young, moved.old)
                             : log.line(sh::first_reserve_released, moved.young);
  }

  void print_use(std::string_view title, std::size_t user, const HeapUse& use, Bytes in_regions,
                 Bytes soft) const {
    if (log.begin(sh::at_end, title))
      log.out().line(sh::use, user, use.used, in_regions, Bytes{}, soft, use.capacity, use.available);
  }

  [[nodiscard]] std::string title_of(const UseAtEnd& end) const {
    const std::string_view kind = tag.generation == Generation::global ? "Global"
                                  : end.starts_old                     ? "Bootstrap"
                                                                       : "Young";
    switch (end.outcome) {
      case Outcome::full: return "Full GC";
      case Outcome::degenerated: return fmt::format("Degenerated {} GC", kind);
      case Outcome::cancelled: return fmt::format("Interrupted Concurrent {} GC", kind);
      case Outcome::old_marked: return "Concurrent Old Marking finishing increment";
      case Outcome::old_preempted: return "Concurrent Old Marking increment";
      default: return fmt::format("Concurrent {} GC", kind);
    }
  }

  void operator()(const UseAtEnd& end) const {
    if (!log.shows(Channel::ergo)) return;
    if (!setup.shenandoah.is_generational) {
      print_use(end.outcome == Outcome::cancelled ? "cancelled GC" : "GC", 2, end.young, setup.max_heap,
                setup.soft_max_heap);
      return;
    }
    const std::string title = title_of(end);
    const double collector = 100 * end.collector_share;
    const double application = 100 * end.application_share;
    if (end.outcome >= Outcome::old_marked) {
      log.begin(sh::at_end,
                end.outcome == Outcome::old_marked ? "last OLD marking increment" : "OLD marking increment");
      log.out().line(sh::old_utilization, collector, true, application, end.period);
    } else if (end.outcome != Outcome::cancelled) {
      log.begin(sh::at_end, title);
      log.out().line(sh::utilization, collector, true, application, end.period);
    }
    print_use(title, 0, end.young, end.young.used, setup.soft_max_heap);
    print_use(title, 1, end.old, end.old.used, {});
  }

  void operator()(const CycleEnd& /*for_the_statistics*/) const {}
  void operator()(CycleStart /*note*/) const { log.line(sh::cycle_starts, generation()); }

  void operator()(const shenandoah::Cohort& cohort) const {
    if (cohort.before || cohort.now)
      log.line(sh::cohort, cohort.age, cohort.before, cohort.now,
               cohort.before > cohort.now ? 1 - ratio(cohort.now, cohort.before) : 0);
    if (cohort.is_threshold) log.line(sh::threshold_rule);
  }
  void operator()(const Threshold& chosen) const {
    log.line(sh::threshold, chosen.age, chosen.lowest, chosen.highest);
  }
  void operator()(const PromotionInPlace& plan) const {
    log.line(sh::in_place, plan.humongous, plan.regular, plan.used);
  }
  void operator()(const Mixed& taken) const {
    log.line(sh::piggyback, taken.regions, taken.live, taken.garbage);
  }
  void operator()(const FailedPromotion& failed) const {
    log.line(sh::failed_promotion, failed.size, true, Bytes{}, failed.free_regions == 0, Bytes{}, Bytes{},
             failed.old_capacity, failed.old_used, failed.free_regions);
  }
  void operator()(const Transfer& moved) const {
    log.line(sh::transfer, std::abs(moved.regions), moved.regions > 0, moved.capacity);
  }
  void operator()(const Balance& after) const {
    log.line(sh::balance, after.occasion, std::abs(after.regions),
             after.regions == 0  ? 0U
             : after.regions < 0 ? 1U
                                 : 2U,
             after.old_available, after.young_available);
  }
  void operator()(const OldGarbage& found) const {
    log.line(sh::old_garbage, found.collectable, Bytes{}, found.candidates);
    log.line(sh::old_immediate, found.immediate, found.immediate_regions);
    log.line(sh::old_regions, false, 0);
    log.line(sh::old_regions, true, found.others);
  }
  void operator()(Preemption /*note*/) const {
    log.line(sh::remark, index_of(sh::Remark::preempting));
    cancel(Cancellation::preemption);
  }
};

}  // namespace

void print_free_set(DecoratedText& log, const JvmSetup& setup, const FreeSet& set) {
  const Bytes region = setup.shenandoah.region;
  const bool is_late = sh::has_free_channel.has(setup.jdk);
  const auto in_one = [region](Bytes size) { return std::min(size, region); };
  // Dead regions are not yet empty, so they break no run of empty ones.
  const Bytes empty = set.free - set.trash;
  const Bytes run = std::min(set.contiguous, empty);
  if (!log.begin_on(is_late ? Channel::free : Channel::ergo, sh::free_set, set.free, in_one(set.free), run,
                    empty ? 100 - percent(run, empty) : 0, percent(set.trash, set.free))) {
    return;
  }
  TextBuffer& out = log.out();
  is_late ? out.put(sh::late_reserve, set.trash, set.free / region, set.reserve, in_one(set.reserve), Bytes{})
          : out.put(sh::reserve, set.reserve, in_one(set.reserve));
  if (setup.shenandoah.is_generational)
    out.put(sh::old_reserve, set.old_reserve, in_one(set.old_reserve), Bytes{});
  out.end_line();
}

void print_shenandoah_note(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names,
                           const gcsmith::Note& note) {
  std::visit(Printer{log, setup, names, note.tag}, std::get<shenandoah::Note>(note.content));
}

}  // namespace gcsmith
