// Promises that hold for any scenario and any flags.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/trials.h"

namespace gcsmith {
namespace {

Bytes in_spaces(const HeapMap& map) { return map.young_used() + map.to.used + map.old_space.used; }

RC_GTEST_PROP(AnyRun, ConservesBytes, ()) {
  const Simulated run = any_trial().run();
  std::optional<HeapMap> last;
  Bytes added;
  const bool frees_between_pauses =
      run.setup.collector >= CollectorKind::zgc && !is_of_openj9(run.setup.collector);
  const bool copies_between_pauses = run.setup.openj9.scavenges_concurrently;
  for (const Stop& stop : run.stops) {
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& collection = stop.collections[index];
      const HeapMap& before = stop.internals[index].before;
      const HeapMap& after = stop.internals[index].after;
      added += *collection.allocated - *collection.swept;
      // A marking pause leaves the TLAB in use.
      const bool retires_tlab = !is_marking(collection.kind) && !collection.continues_young;
      if (frees_between_pauses) {
        RC_ASSERT(after.old.committed.count <= run.setup.max_heap.count);
        RC_ASSERT((*collection.live).count <= before.old_space.used.count);
      } else if (last && before.regions.size) {
        // In G1 it also grows by the ends of regions that no object fits in.
        RC_ASSERT((in_spaces(before) - in_spaces(*last) - added).count >= 0);
      } else if (last && retires_tlab && !copies_between_pauses) {
        // Between collections the heap grows by what was allocated, and by the unused end of a TLAB or two.
        const Bytes unexplained = in_spaces(before) - in_spaces(*last) - added;
        RC_ASSERT(unexplained.count >= 0);
        RC_ASSERT(unexplained.count <= before.eden.capacity.count / 16 + 4096);
      }
      if (after.regions.size ||
          (!is_marking(collection.kind) && !(collection.nested && collection.continues_young))) {
        last = after;
        added = {};
      }
      if (collection.kind == CollectionKind::young && !collection.declined && !collection.promotion_failed &&
          !collection.evacuation_failed && !collection.pinned && !copies_between_pauses) {
        RC_ASSERT((*collection.copied + *collection.promoted).count == (*collection.live).count);
      }
      for (const SpaceMap& space : {after.eden, after.from, after.to, after.old_space})
        RC_ASSERT(space.used.count <= space.capacity.count);
      const RegionMap& regions = after.regions;
      RC_ASSERT((regions.size *
                 (regions.eden + regions.survivor + regions.old + regions.archive + regions.humongous))
                    .count <= after.old.committed.count);
      RC_ASSERT(regions.in_old.count <= (regions.size * regions.old).count);
      RC_ASSERT(after.eden.bottom + after.eden.capacity.count <=
                    std::min(after.from.bottom, after.to.bottom) ||
                is_of_openj9(run.setup.collector));
      RC_ASSERT((after.eden.capacity + after.from.capacity + after.to.capacity).count <=
                after.young.committed.count);
    }
  }
}

RC_GTEST_PROP(AnyRun, NeverCollectsLiveData, ()) {
  const Trial trial = any_trial();
  const Simulated run = trial.run();
  // No more time can have passed outside the application than in the whole run.
  const Duration lead = *run.exit.at.uptime - *run.exit.application_time;
  for (const Stop& stop : run.stops) {
    const double immortal = trial.immortal_bytes_per_second * seconds(*stop.start.uptime - lead);
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      const Collection& collection = stop.collections[index];
      RC_ASSERT(as_double(in_spaces(stop.internals[index].after)) >= immortal);
      RC_ASSERT(in_spaces(stop.internals[index].after).count >= (*collection.live).count ||
                collection.kind != CollectionKind::full);
      if (collection.kind == CollectionKind::full) RC_ASSERT(as_double(*collection.live) >= immortal);
    }
  }
}

RC_GTEST_PROP(AnyRun, ReadsBackAndMatchesItsTruth, ()) {
  const Trial trial = any_trial();
  const Simulated run = trial.run(any_logging(trial));
  RC_ASSERT(validate(run.log, run.truth) == "");
}

RC_GTEST_PROP(AnyRun, GivesTheSameBytesForTheSameSeed, ()) {
  Trial trial = any_trial();
  const Simulated first = trial.run();
  const Simulated second = trial.run();
  ++trial.seed;
  RC_ASSERT(first.log == second.log && first.truth == second.truth && first.truth != trial.run().truth);
}

RC_GTEST_PROP(AnyRun, HasTheSameTruthUnderAnyLoggingFlags, ()) {
  const auto without_shown = [](std::string_view truth) {
    std::string facts;
    for (std::size_t end = truth.find('\n'); end != std::string_view::npos; end = truth.find('\n')) {
      facts += truth.substr(0, std::min(truth.substr(0, end).find(",\"shown\""), end - 1));
      truth.remove_prefix(end + 1);
    }
    return facts;
  };
  const Trial trial = any_trial();
  RC_ASSERT(without_shown(trial.run(any_logging(trial)).truth) == without_shown(trial.run().truth));
}

}  // namespace
}  // namespace gcsmith
