#pragma once

// One generation's collection: its pauses and its concurrent phases. A heap without generations is all young,
// and nothing in it ages.

#include <functional>

#include "models/concurrent/copier.h"
#include "models/concurrent/strand.h"
#include "models/zgc/gauges.h"
#include "models/zgc/history.h"

namespace gcsmith::zgc {

// What the two generations have in common.
struct Shared {
  Vm& vm;
  ExtentHeap& heap;
  Gauges gauges;
  std::int64_t stalled = 0, workers = 0;  // threads
  // An application thread that meets a page being compacted in place waits until then.
  Duration compacting_until{};
};

struct Assignment {
  Strand* strand = nullptr;
  std::int64_t id = 0, workers = 1;
  CycleTag tag;
  PhaseKind kind = PhaseKind::collect_generation;
  bool clears_soft_references = false;
};

class GenerationCollector {
 public:
  GenerationCollector(Shared& shared, JavaFlags& flags, History& history, bool is_old);

  void assign(const Assignment& assignment) { job_ = assignment; }
  // Old starts its marking in the first pause of a young collection.
  void start_marking(GenerationCollector* old);
  Task mark_and_select();
  Task remap_roots();
  Task relocate();

  [[nodiscard]] std::int64_t markings() const { return markings_; }
  [[nodiscard]] const Census& live() const { return marking_.live; }
  // By its last collection.
  [[nodiscard]] Bytes reclaimed() const { return freed_ - compacted_ - promoted_; }

 private:
  [[nodiscard]] bool has_generations() const { return vm_.setup.z.is_generational; }
  [[nodiscard]] Snapshot snapshot() const;
  void note(const Note& note) const { vm_.timeline.note_in(job_.id, job_.tag, note); }
  void report(PhaseKind kind, bool ends, Duration since, const PoolChange& heap = {}) const;
  void begin_generation();
  void take_marking();
  [[nodiscard]] Operation operation_of(CollectionKind kind, bool with_old) const;
  void pause(CollectionKind kind, Operation operation, const std::function<void()>& action);
  Duration time_for(const Prices& prices, const Work& work);
  Duration time_to_walk_page_table();
  Task phase(PhaseKind kind, Duration time);
  void select();
  void choose_threshold();
  [[nodiscard]] Copier::Destination destination_of(const Extent& extent) const;
  void keep(Extent&& extent);
  void move(Extent& extent);
  void finish();

  Shared& shared_;
  Vm& vm_;
  ExtentHeap& heap_;
  History& history_;
  bool is_old_;
  double fragmentation_limit_;
  std::int64_t highest_threshold_ = 0, fixed_threshold_ = -1;

  Assignment job_;
  Marking marking_;
  Copier copier_;
  Report report_;
  std::size_t moving_ = 0;
  std::int64_t threshold_ = 0, markings_ = 0;
  Bytes freed_, compacted_, promoted_, used_at_start_;
  Duration began_{}, in_parallel_{};
};

}  // namespace gcsmith::zgc
