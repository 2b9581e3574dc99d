#include "validators/check/event_rules.h"

#include <algorithm>
#include <utility>

namespace gcsmith {
namespace {

// A sum of measured terms, with the range that its true value lies in.
template <class T>
struct Sum {
  Sum& operator+=(Measured<T> term) {
    if (!term) return *this;
    constexpr T most{Measured<T>::limit * 4};
    value = std::min(value + *term, most);
    lowest = std::min(lowest + term.lowest(), most);
    highest = std::min(highest + term.highest(), most);
    return *this;
  }
  [[nodiscard]] bool exceeds(Measured<T> whole) const { return whole && lowest > whole.highest(); }
  [[nodiscard]] bool differs_from(Measured<T> whole) const {
    return exceeds(whole) || (whole && highest < whole.lowest());
  }

  T value{}, lowest{}, highest{};
};

template <class T, class... More>
Sum<T> sum_of(Measured<T> first, More... more) {
  Sum<T> sum;
  sum += first;
  ((sum += more), ...);
  return sum;
}

std::int64_t threshold_by(const Tenuring& table, const Tenuring& limits) {
  Sum<Bytes> survivors;
  std::int64_t age = 0;
  for (const Size size : table.ages) {
    ++age;
    survivors += size;
    if (survivors.exceeds(limits.desired_survivor)) return std::min(age, *limits.max_threshold);
  }
  return *limits.max_threshold;
}

struct Side {
  std::string_view name;
  Usage PoolChange::*usage;
};
constexpr std::array<Side, 2> sides{{{"before", &PoolChange::before}, {"after", &PoolChange::after}}};

struct Division {
  Pool whole, first, second;
};
constexpr std::array<Division, 3> divisions{{{Pool::heap, Pool::young, Pool::old},
                                             {Pool::young, Pool::eden, Pool::survivor},
                                             {Pool::metaspace, Pool::non_class_space, Pool::class_space}}};

}  // namespace

void EventRules::on(const JvmStart& start) {
  previous_ = {};
  is_concurrent_ = start.collector == CollectorKind::cms || start.collector == CollectorKind::shenandoah;
  g1_rules_.start(start);
  cycle_rules_.forget();
  for (const auto& [less, more] :
       {std::pair(start.min_heap, start.initial_heap), {start.initial_heap, start.max_heap}}) {
    if (sum_of(less).exceeds(more)) {
      findings_.add(start.line, "capacity", "the heap's bounds are out of order: {} is above {}",
                    shown_as(*less), shown_as(*more));
    }
  }
}

void EventRules::forget() {
  previous_ = {};
  g1_rules_.forget();
  cycle_rules_.forget();
}

void EventRules::on(const Stop& stop) {
  for (std::size_t index = 0; index < stop.collections.size(); ++index) {
    const Collection& collection = stop.collections[index];
    for (; next_break_ < breaks_.size() && breaks_[next_break_] <= collection.line; ++next_break_) forget();
    if (collection.kind != CollectionKind::unknown && !collection.duration)
      findings_.add(collection.line, "unfinished", "this {} pause starts and never ends",
                    name_of(collection.kind));
    is_g1_ = g1_rules_.applies_to(collection);
    is_concurrent_ |= is_g1_;
    if (is_g1_) g1_rules_.check(collection);
    cycle_rules_.check(collection);
    check_capacities(collection);
    check_sums(collection);
    const bool has_nested = index + 1 < stop.collections.size() && stop.collections[index + 1].nested;
    is_concurrent_ |= collection.kind != CollectionKind::young && collection.kind != CollectionKind::full &&
                      collection.duration;
    if (!has_nested) check_promotion(collection);
    check_tenuring(collection, has_nested);
    check_durations(collection);
    if (has_nested && !collection.nested &&
        sum_of(collection.collecting, stop.collections[index + 1].duration).exceeds(collection.duration)) {
      findings_.add(collection.line, "duration", "the inner collection takes {} inside a pause of {}",
                    shown_as(*stop.collections[index + 1].duration), shown_as(*collection.duration));
    }
    check_sequence(collection);
  }
  check_safepoint(stop);
}

void EventRules::on(const ConcurrentWork& work) {
  is_concurrent_ = true;
  cycle_rules_.take(work);
  if (sum_of(work.active).exceeds(work.duration)) {
    findings_.add(work.line, "duration", "the phase is active for {} of {}", shown_as(*work.active),
                  shown_as(*work.duration));
  }
  if (const Usage& old = work.pools[Pool::old].after; sum_of(old.used).exceeds(old.capacity)) {
    findings_.add(work.line, "capacity", "old uses {} of {} after the cycle", shown_as(*old.used),
                  shown_as(*old.capacity));
  }
}

void EventRules::check_id(const Collection& collection) {
  const bool is_timed = static_cast<bool>(collection.duration);
  if (collection.id && previous_.id) {
    // Up to JDK 8, a declined young collection may take an id and not be shown, or lend it to the full one.
    const bool is_legacy_full = collection.kind == CollectionKind::full && !collection.end;
    const std::int64_t step = *collection.id - *previous_.id;
    const bool may_skip =
        !is_timed || !previous_.was_timed || is_concurrent_ || (is_legacy_full && step == 2);
    const bool may_repeat = collection.nested || collection.kind == CollectionKind::unknown;
    if (step < 0 ? collection.kind != CollectionKind::unknown || !is_concurrent_
                 : (step == 0 && !may_repeat) || (step > 1 && !may_skip)) {
      findings_.add(collection.line, "gc-id", "GC({}) follows GC({})", *collection.id, *previous_.id);
    }
  }
  previous_.id = collection.id;
  previous_.was_timed = is_timed;
}

void EventRules::check_sequence(const Collection& collection) {
  // CMS takes the id of a cycle before it waits for its first pause.
  const bool has_waited = collection.kind == CollectionKind::initial_mark && *collection.id < *previous_.id;
  if (collection.kind < CollectionKind::remark && !has_waited) check_id(collection);
  const PoolChange& heap = collection.pools[Pool::heap];
  // OpenJ9 gives the sizes after each collection of a pause, and none for the whole.
  if (collection.nested && heap.after.used && *heap.after.used < *previous_.heap_after)
    previous_.heap_after = heap.after.used;
  if (collection.nested || is_concurrent_) return;

  if (sum_of(previous_.heap_after).exceeds(heap.before.used)) {
    findings_.add(collection.line, "continuity",
                  "the heap starts at {}, below the {} that the last collection left",
                  shown_as(*heap.before.used), shown_as(*previous_.heap_after));
  }
  previous_.heap_before = heap.before.used;
  previous_.heap_after = heap.after.used;
}

void EventRules::check_capacities(const Collection& collection) {
  for (std::size_t pool = 0; pool < names_of<Pool>.size(); ++pool) {
    for (const Side& side : sides) {
      const Usage& usage = collection.pools.each[pool].*side.usage;
      // G1's eden may outgrow its target while the GC locker is held.
      const bool may_exceed = is_g1_ && pool == index_of(Pool::eden);
      if (usage.used && !may_exceed && sum_of(usage.used).exceeds(usage.capacity)) {
        findings_.add(collection.line, "capacity", "{} uses {} of {} {} the collection", names_of<Pool>[pool],
                      shown_as(*usage.used), shown_as(*usage.capacity), side.name);
      }
    }
  }
}

void EventRules::check_sums(const Collection& collection) {
  // JDK 11 Serial resizes the heap between its lines for the generations and the one for the pause.
  const bool capacities_agree = !collection.id || collection.pools[Pool::eden].after.used;
  // From JDK 13 to 22, the pools of a full collection start from where the young one before it did.
  const bool may_be_merged = collection.kind == CollectionKind::full && *collection.id > 0;
  const auto check = [&](const Division& division, const Side& side, Size Usage::*figure) {
    const auto of = [&](Pool pool) { return collection.pools[pool].*side.usage.*figure; };
    const Size whole = of(division.whole);
    if (!whole) return;
    const Sum<Bytes> parts = sum_of(of(division.first), of(division.second));
    if (of(division.first) && of(division.second) ? !parts.differs_from(whole) : !parts.exceeds(whole))
      return;
    if (may_be_merged && side.usage == &PoolChange::before && division.whole == Pool::heap &&
        !parts.differs_from(previous_.heap_before)) {
      return;
    }
    findings_.add(collection.line, "sum", "{} {} {} the collection is {}, but its parts make {}",
                  name_of(division.whole), figure == &Usage::used ? "use" : "capacity", side.name,
                  shown_as(*whole), shown_as(parts.value));
  };
  for (const Division& division : divisions) {
    for (const Side& side : sides) {
      check(division, side, &Usage::used);
      if (division.whole != Pool::heap || capacities_agree) check(division, side, &Usage::capacity);
    }
  }
}

// A young collection can only add to old.
void EventRules::check_promotion(const Collection& collection) {
  if (collection.kind != CollectionKind::young) return;
  const PoolChange& heap = collection.pools[Pool::heap];
  const PoolChange& young = collection.pools[Pool::young];
  const PoolChange& old = collection.pools[Pool::old];
  if (old.before.used) {
    if (!sum_of(old.before.used).exceeds(old.after.used)) return;
    findings_.add(collection.line, "promotion", "old shrinks from {} to {} in a young collection",
                  shown_as(*old.before.used), shown_as(*old.after.used));
  } else if (heap.after.used && young.after.used &&
             sum_of(heap.before.used, young.after.used).lowest >
                 sum_of(heap.after.used, young.before.used).highest) {
    findings_.add(collection.line, "promotion", "old shrinks from {} to {} in a young collection",
                  shown_as(*heap.before.used - *young.before.used),
                  shown_as(*heap.after.used - *young.after.used));
  }
}

void EventRules::check_tenuring(const Collection& collection, bool has_nested) {
  constexpr auto never_tenure = static_cast<std::int64_t>(oldest_age) + 1;
  const Tenuring& tenuring = collection.tenuring;
  if (!tenuring.threshold || collection.tilt) return;
  if (*tenuring.threshold > *tenuring.max_threshold && *tenuring.threshold != never_tenure) {
    findings_.add(collection.line, "threshold", "the threshold {} is above the maximum {}",
                  *tenuring.threshold, *tenuring.max_threshold);
  }
  const std::optional<Tenuring> before = std::exchange(previous_.tenuring, tenuring);
  Sum<Bytes> survivors;
  for (const Size size : tenuring.ages) survivors += size;
  if (!survivors.value) return;
  const std::int64_t expected = threshold_by(tenuring, tenuring);
  // G1 chooses it as the pause starts, and from JDK 9 on prints the ages at its end.
  if (is_g1_ && (!before || threshold_by(*before, tenuring) == *tenuring.threshold)) return;
  // A table that the end of a file has cut is reported as unfinished.
  if (collection.duration && *tenuring.threshold != expected && *tenuring.threshold != never_tenure) {
    findings_.add(collection.line, "threshold", "the threshold is {}, but the ages give {}",
                  *tenuring.threshold, expected);
  }
  // ParNew leaves gaps, and counts an object twice when two workers race to copy it.
  const Size young = collection.pools[Pool::young].after.used;
  if (!has_nested && !collection.promotion_failed && collection.kind == CollectionKind::young &&
      !collection.buffered && survivors.differs_from(young)) {
    findings_.add(collection.line, "age-total", "the ages add up to {}, but young holds {}",
                  shown_as(survivors.value), shown_as(*young));
  }
}

void EventRules::check_durations(const Collection& collection) {
  Sum<Duration> parts;
  for (const Phase& phase : collection.phases) {
    // G1 works out the rest of a pause from other clocks, and some updates get it wrong. Some count
    // the wait for root regions, which comes before the pause, into its first phase.
    if (!phase.depth && phase.kind != PhaseKind::rest_of_pause && phase.kind != PhaseKind::pre_evacuate)
      parts += phase.duration;
  }
  if (collection.phases.empty()) parts += collection.collecting;
  if (parts.exceeds(collection.duration)) {
    findings_.add(collection.line, "duration", "the parts take {} of a pause of {}", shown_as(parts.value),
                  shown_as(*collection.duration));
  }
  // The real time is read from a clock that ticks every 10 ms, or on Windows 16 ms, before and after the
  // pause is timed. A virtual machine loses ticks.
  constexpr Duration ticks = std::chrono::milliseconds{32};
  if (collection.cpu.real && collection.duration &&
      *collection.duration * 3 / 4 > *collection.cpu.real + ticks) {
    findings_.add(collection.line, "duration", "the pause takes {}, but its real time is {}",
                  shown_as(*collection.duration), shown_as(*collection.cpu.real));
  }
}

void EventRules::check_safepoint(const Stop& stop) {
  if (!stop.total) return;
  const Sum<Duration> parts = sum_of(stop.reaching, stop.cleanup, stop.at_safepoint, stop.leaving);
  if (stop.at_safepoint ? parts.differs_from(stop.total) : parts.exceeds(stop.total)) {
    findings_.add(stop.line, "sum", "the safepoint's total is {}, but its parts make {}",
                  shown_as(*stop.total), shown_as(parts.value));
  }
  Sum<Duration> pauses;
  for (const Collection& collection : stop.collections) {
    if (!collection.nested) pauses += collection.duration;
  }
  if (pauses.exceeds(stop.total)) {
    // If the stop began after the pause, the line of the pause's own stop is lost. Without stamps, that
    // is the likelier reason.
    const Time began = stop.collections.front().start.uptime;
    const bool is_later =
        !began || !stop.end.uptime || stop.end.uptime.lowest() - *stop.total > began.highest() + pauses.value;
    findings_.add(stop.line, is_later ? "continuity" : "duration", "pauses take {} of a stop of {}",
                  shown_as(pauses.value), shown_as(*stop.total));
  }
}

}  // namespace gcsmith
