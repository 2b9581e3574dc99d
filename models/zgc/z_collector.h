#pragma once

// ZGC as the application meets it, and the drivers that run its cycles. Source: zDriver.cpp,
// zPageAllocator.cpp.

#include "models/concurrent/concurrent_collector.h"
#include "models/zgc/director.h"
#include "models/zgc/generation.h"

namespace gcsmith::zgc {

class ZCollector final : public ConcurrentCollector {
 public:
  ZCollector(Vm& vm, JavaFlags& flags);

  void boot(std::uint32_t jvm_source) override;
  void report_start() override;
  void finish() override;
  [[nodiscard]] Bytes room() const override { return heap_.room(std::min(spare(), until_watched())); }
  void fill(Bytes bytes) override { heap_.fill(bytes); }
  bool make_room(Bytes request) override;
  [[nodiscard]] Bytes large_object_size() const override { return small_page / 8; }
  bool allocate(const Cohort& object) override;
  [[nodiscard]] HeapMap map() const override { return heap_.map(); }

 private:
  // An allocation that waits, and the markings that had begun by then.
  struct Waiting {
    std::int64_t young_markings = 0, old_markings = 0;
    Bytes size;
    bool has_failed = false;
  };

  [[nodiscard]] Duration due() const override;
  void run_what_is_due() override;
  void prepare_to_allocate() override;
  void ask_for(Cause cause) override;
  void run_to_end(Cause cause) override;
  void note_metaspace_full() override;
  [[nodiscard]] const Census& last_marked() const override;

  [[nodiscard]] Bytes spare() const { return heap_.free() - vm_.setup.z.reserve; }
  [[nodiscard]] Bytes until_watched() const { return align_up(watched_use_ - heap_.used(), small_page); }
  [[nodiscard]] bool is_stalled() const { return waiting_ && spare() < waiting_->size; }
  [[nodiscard]] bool is_stalled_for_old() const;
  [[nodiscard]] Duration tick_after(Duration uptime) const;
  void look_at_next_tick();
  void direct();
  void start(const Request& request);
  Task take_turn(Strand& strand);
  void end_turn();
  Task cycle(Request request);
  Task collect_young(Assignment assignment, bool marks_old);
  Task collect_both(Request request, Assignment assignment);
  void end_cycle(const Request& request, bool cleared_soft_references);
  void ask_for_stalled();
  bool obtain(Bytes size);
  void report_stall(StallKind kind, Duration since) const;
  void report_statistics(bool is_last) const;

  ExtentHeap heap_;
  Shared shared_;
  std::unique_ptr<Director> director_;
  GenerationCollector young_, old_;
  Strand minor_, major_;
  std::optional<Waiting> waiting_;
  std::optional<Cause> asked_for_;  // while a major cycle was running
  bool has_stalled_ = false, is_turn_taken_ = false, collects_old_ = false, has_cycle_ended_ = false;
  std::int64_t majors_ended_ = 0;
  Bytes watched_use_ = unlimited;
  Duration beat_{}, look_{}, statistics_due_ = never;
};

}  // namespace gcsmith::zgc
