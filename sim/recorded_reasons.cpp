#include "sim/recorded_reasons.h"

namespace gcsmith {
namespace {

Duration from_ms(double milliseconds) { return from_seconds(milliseconds / 1e3); }

struct Translator {
  template <class Other>
  void operator()(const Other& /*note*/) const {}

  void operator()(const shenandoah::Note& inner) const { std::visit(*this, inner); }
  void operator()(const openj9::Note& inner) const { std::visit(*this, inner); }

  void operator()(const note::OccupancyAboveThreshold& above) const {
    if (above.requests_cycle)
      reasons.push_back({Rule::marking_threshold, {above.occupancy + above.request, above.threshold}});
  }
  void operator()(const note::CollectionSet& set) const {
    reasons.push_back({Rule::collection_set,
                       {from_ms(set.base_time + set.young_time + set.old_time), set.eden + set.survivors,
                        set.old, from_ms(set.goal)}});
  }
  void operator()(const note::MixedDecision& decision) const {
    reasons.push_back({decision.is_mixed ? Rule::mixed : Rule::not_mixed,
                       {decision.candidates, decision.reclaimable, Share{decision.waste_percent / 100}}});
  }
  void operator()(const shenandoah::Trigger& trigger) const {
    using enum shenandoah::Reason;
    if (trigger.reason == little_free || trigger.reason == learning)
      reasons.push_back({Rule::little_free, {trigger.size, trigger.limit}});
    if (trigger.reason != average_rate && trigger.reason != spike) return;
    reasons.push_back({Rule::running_out,
                       {whole_bytes(trigger.bytes_per_second),
                        from_seconds(as_double(trigger.size) / std::max(trigger.bytes_per_second, 1.0)),
                        from_ms(trigger.milliseconds)}});
  }
  void operator()(const openj9::Kickoff& kickoff) const {
    reasons.push_back({Rule::kickoff, {kickoff.remaining, kickoff.threshold}});
  }

  Reasons& reasons;
};

}  // namespace

void add_reasons(Reasons& reasons, const Note& note) { std::visit(Translator{reasons}, note.content); }

void add_reasons(Reasons& reasons, const Collection& collection, const Internals& internals) {
  const HeapMap& before = internals.before;
  const HeapMap& after = internals.after;
  if (collection.kind != CollectionKind::young || before.regions.size) return;
  if (collection.cause == Cause::allocation_failure)
    reasons.insert(reasons.begin(), {Rule::eden_full, {before.eden.used, before.eden.capacity}});
  if (collection.tilt) {
    reasons.push_back(
        {Rule::tilt, {*collection.live, Share{ratio(after.eden.capacity, after.young.committed)}}});
  } else if (*collection.live > before.to.capacity && *collection.promoted && !collection.promotion_failed) {
    reasons.push_back(
        {Rule::survivors_overflow, {*collection.live, before.to.capacity, *collection.promoted}});
  }
  if (const std::optional<SizingStep>& step = internals.sizing.eden;
      step && after.eden.capacity != before.eden.capacity)
    reasons.push_back({Rule::eden_resized,
                       {Share{step->young_cost + step->full_cost}, Share{1 - step->throughput_goal},
                        before.eden.capacity, after.eden.capacity}});
}

}  // namespace gcsmith
