#pragma once

// What the unified logs of all collectors share. A subclass lays out the pauses and the concurrent work.

#include "emitters/heap_printout.h"
#include "emitters/held_events.h"
#include "emitters/unified/decorated_text.h"
#include "emitters/unified/writer.h"

namespace gcsmith {

class UnifiedWriter : public LogWriter {
 public:
  UnifiedWriter(const UnifiedOptions& options, ByteSink& sink);

  void on(const JvmStart& start) final;
  void on(const Stop& stop) final;
  void on(const ConcurrentWork& work) final { work.in_stop ? held_.hold(work) : print_from_its_thread(work); }
  void on(const Note& note) final;
  void on(const HeapSample& sample) final;
  void on(const GcRequest& request) final;
  void on(const JvmExit& exit) final;

  struct Traits {
    int since;
    bool is_early;  // safepoints take four lines, and the heap's printout joins its title
    bool has_brief_pools, has_brief_metaspace;
    bool is_late;  // Metaspace leaves the heap's printout, and threads are
                   // counted
    Channel exit;
  };

 protected:
  virtual void print_pauses(const Stop& stop) = 0;
  // The decorators and the id are set for these.
  virtual void print(const ConcurrentWork& work) = 0;
  virtual void print(const Note& /*note*/) {}
  virtual void print_exit(const JvmExit& exit);

  void begin_outside_stop(const Moment& moment);
  // With Metaspace after the lines that `print_heap` gives.
  void print_heap_at_exit(const HeapMap& map,
                          const std::function<void(const HeapPrintout::BeginLine&)>& print_heap);

  DecoratedText& log() { return log_; }
  [[nodiscard]] const DecoratedText& log() const { return log_; }
  [[nodiscard]] const JvmSetup& setup() const { return *setup_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] const HotSpotNames& names() const { return names_; }
  [[nodiscard]] const HeapPrintout& printout() const { return printout_; }

  // Prints what was held up to that uptime, and goes back to the pause.
  void release(const Collection& pause, Duration until) {
    if (!held_.empty()) print_held(pause.id, until);
  }
  void release_between_pauses(Duration until) {
    if (!held_.empty()) print_held({}, until);
  }

  void print_start_line(const Collection& pause);
  void print_end_line(const Collection& pause);
  void print_marking_end(const Collection& pause);
  void print_cpu(const CpuTimes& cpu) { log_.line(unified::cpu_times, cpu.user, cpu.system, cpu.real); }
  // Of a full collection.
  void print_phases(const Collection& pause, const Internals& internals);
  void print_string_table();
  void print_threshold(const Tenuring& tenuring);
  void print_age_table(const Tenuring& tenuring);
  void print_metaspace(const Collection& first, const Collection& last);
  void print_heap_at_gc(hotspot::HeapMoment moment, const HeapMap& map) {
    if (log_.shows(Channel::heap_debug) || log_.shows(Channel::metaspace_debug)) print_maps(moment, map);
  }

 private:
  void print_from_its_thread(const ConcurrentWork& work);
  void print_held(Count id, Duration until);
  void print_maps(hotspot::HeapMoment moment, const HeapMap& map);
  template <class M>
  void print_sample(M message, Bytes reserved, const Usage& usage);
  void enter_safepoint(const Moment& moment, Time running, std::string_view operation);
  void leave_safepoint(const Stop& stop);

  DecoratedText log_;
  UnifiedOptions options_;
  const JvmSetup* setup_ = nullptr;
  Traits traits_{};
  HotSpotNames names_;
  HeapPrintout printout_;
  HeldEvents held_;
  bool has_stopped_ = false;
};

std::unique_ptr<LogWriter> make_unified_generations_writer(const UnifiedOptions& options, ByteSink& sink);
std::unique_ptr<LogWriter> make_unified_g1_writer(const UnifiedOptions& options, ByteSink& sink);
std::unique_ptr<LogWriter> make_zgc_writer(const UnifiedOptions& options, ByteSink& sink);
std::unique_ptr<LogWriter> make_shenandoah_writer(const UnifiedOptions& options, ByteSink& sink);

}  // namespace gcsmith
