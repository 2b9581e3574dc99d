#include "sim/diagnosis/cause_watch.h"

#include <utility>

#include "sim/diagnosis/growth.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

// Classes are first loaded within this time, and cross the threshold a few times as they are.
constexpr Duration start_up = 5min;

}  // namespace

void CauseWatch::count(Cause cause, const Stretch& collection) {
  if (cause == Cause::system_gc) explicit_.extend(collection);
  if (!is_for_metadata(cause)) return;
  metadata_.extend(collection);
  if (collection.from.at > start_up) late_metadata_.extend(collection);
  if (cause == Cause::metadata_clear_soft_references) metadata_at_limit_.extend(collection);
}

void CauseWatch::on_concurrent_cycle(Cause cause, const Mark& mark) {
  has_cycle_causes_ = true;
  count(cause, Stretch::of(mark, mark, 0));
}

void CauseWatch::on_metaspace(Bytes used, const Mark& mark) {
  metadata_trend_.note_old_collection(mark.at);
  metadata_trend_.add({mark, used});
}

void CauseWatch::watch_metadata(const Pause& pause) {
  const bool is_own = static_cast<bool>(pause.last.pools[Pool::metaspace].after.used);
  const Collection& reporter = is_own ? pause.last : pause.first;
  const PoolChange& metadata = reporter.pools[Pool::metaspace];
  if (pause.full() != nullptr || pause.first.kind == CollectionKind::remark)
    metadata_trend_.note_old_collection(pause.from.at);
  if (!metadata.after.used || is_of_a_concurrent_cycle(pause.first.kind)) return;
  metadata_trend_.add({pause.until, *metadata.after.used});
  // Up to JDK 7 no cause says that the permanent generation was full. Only there is its capacity its bound.
  const bool is_perm_gen =
      has_perm_gen(jvm_.jdks.until) || (!metadata.before.capacity && metadata.after.capacity);
  const Usage& old = pause.first.pools[Pool::old].before;
  const bool had_room_in_old =
      old.used && *old.used < scaled(*pause.first.pools[Pool::old].after.capacity, 0.7);
  if (!is_perm_gen || pause.first.kind != CollectionKind::full) return;
  const bool is_for_perm_gen = had_room_in_old && is_forced_full({pause.first, pause.first}) &&
                               *metadata.after.used > scaled(*metadata.after.capacity, 0.98);
  // If it is full again and has not grown, it is at its limit.
  const Size earlier = std::exchange(full_perm_gen_, is_for_perm_gen ? metadata.after.capacity : Size{});
  if (is_for_perm_gen)
    count(earlier == full_perm_gen_ ? Cause::metadata_clear_soft_references : Cause::metadata_threshold,
          pause.stretch());
}

void CauseWatch::on(const Pause& pause) {
  const Collection& first = pause.first;
  watch_metadata(pause);
  if (first.kind != CollectionKind::young && first.kind != CollectionKind::full) return;
  if (pause.full() != nullptr && first.cause == Cause::system_gc) explicit_fulls_.extend(pause.stretch());
  // Parallel scavenges before the full collection that was asked for.
  const bool follows_its_prelude = first.kind == CollectionKind::full && first.cause == last_young_cause_ &&
                                   jvm_.collector != CollectorKind::g1;
  last_young_cause_ = pause.full() == nullptr ? first.cause : Cause::unknown;
  if (first.continues_young || has_cycle_causes_) return;
  if (!follows_its_prelude) count(first.cause, pause.stretch());
  ++young_pauses_;
  for (const auto& [share, cause] :
       {std::pair(&humongous_, Cause::g1_humongous_allocation), {&locker_, Cause::gc_locker}})
    first.cause == cause ? share->add(Stretch::of(pause.from, pause.until, 1, 1)) : share->pass(1);
}

void CauseWatch::conclude_on_requests(Points& points) const {
  if (!explicit_) return;
  const Duration period = explicit_.count > 2 ? explicit_.length() / (explicit_.count - 1) : Duration{};
  const bool is_hourly = period > 59min && period < 62min;
  const bool is_concurrent = !explicit_fulls_ && (has_cycle_causes_ || jvm_.collector == CollectorKind::g1 ||
                                                  jvm_.collector == CollectorKind::cms);
  const Stretch& stopped = explicit_fulls_ ? explicit_fulls_ : explicit_;
  Stretch stretch = explicit_;
  stretch.part = stopped.part;
  stretch.largest = stopped.largest;
  add_timed_point(points, Problem::explicit_gc,
                  is_concurrent ? "concurrent"
                  : is_hourly   ? "hourly"
                                : "",
                  stretch);
}

void CauseWatch::conclude_on_metadata(Points& points) const {
  const std::optional<Duration> full_since =
      metadata_at_limit_ ? std::optional(metadata_at_limit_.from.at) : std::nullopt;
  const std::optional<Growth> growth = find_growth(metadata_trend_, jvm_.largest_metaspace, full_since);
  const bool grows = growth && growth->after > scaled(growth->before, 1.5) &&
                     growth->after - growth->before > mebibytes(16) &&
                     (growth->until.at > start_up || full_since);
  if (!grows && !metadata_at_limit_ && metadata_.count < 8 && late_metadata_.count < 2) {
    if (metadata_.count >= 4)
      points.push_back({Problem::metaspace, "start_up", metadata_, Quantities{metadata_.count}, true});
    return;
  }
  Stretch stretch = late_metadata_.count >= 2 ? late_metadata_ : metadata_;
  if (grows) {
    stretch.extend(Stretch::of(growth->until, growth->until, 0));
    stretch.from = growth->from;
    // Where only the collections that it causes show Metaspace, growth began before the first reading.
    if (stretch.from.at == metadata_trend_.readings().front().mark.at && stretch.from.moment) {
      const double earlier = ratio(growth->before, growth->after - growth->before) / 2;
      stretch.from = stretch.from.moved_by(-std::min(scaled(growth->until.at - growth->from.at, earlier),
                                                     std::max(stretch.from.at, Duration{})));
    }
    points.push_back({Problem::metaspace, "growing", stretch, Quantities{growth->before, growth->after}});
  } else {
    points.push_back(
        {Problem::metaspace, metadata_at_limit_ ? "limit" : "", stretch, Quantities{metadata_.count}});
  }
}

void CauseWatch::conclude(Points& points, const Stretch& run, const Stretch& filling) const {
  conclude_on_requests(points);
  conclude_on_metadata(points);
  // More than chance would bring together in a long log, or most of a short one.
  const auto add_if_frequent = [&](Problem problem, const WorstShare& share) {
    const Stretch& stretch = share.worst();
    if (share.excess() >= 5 || (stretch.count >= 2 && 3 * stretch.count >= young_pauses_))
      points.push_back(
          {problem, "", stretch, Quantities{stretch.count, static_cast<std::int64_t>(stretch.whole)}});
  };
  if (!filling.accounts_for(humongous_.worst())) add_if_frequent(Problem::humongous_churn, humongous_);
  if (const Stretch warnings = locker_warnings_.worst(run.length())) {
    points.push_back({Problem::gc_locker, "retries", warnings, Quantities{warnings.count}});
  } else {
    add_if_frequent(Problem::gc_locker, locker_);
  }
}

}  // namespace gcsmith
