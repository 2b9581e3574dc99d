// The stanzas of OpenJ9's verbose GC log, with their ids, contexts and intervals.

#include "emitters/openj9/writer.h"

#include "emitters/openj9/contents.h"
#include "emitters/openj9/initialized.h"
#include "emitters/openj9/patterns.h"

namespace gcsmith {
namespace openj9 {
namespace {

constexpr std::string_view java_thread = "0000000000025A00";
constexpr std::string_view native_thread = "0000000000026478";
constexpr std::int64_t jvm_threads = 9;

class XmlWriter final : public LogWriter {
 public:
  XmlWriter(const OpenJ9LogOptions& options, ByteSink& sink)
      : LogWriter(sink),
        out_(text()),
        cycles_per_file_(sink.rotating_path().empty() ? 0 : options.cycles_per_file),
        has_memory_limit_(options.has_memory_limit) {}

  [[nodiscard]] bool prints(const ConcurrentWork& work) const override { return !work.ends || !is_of_2019(); }

  void on(const JvmStart& start) override {
    setup_ = start.setup;
    last_.fill(*start.at.uptime);
    print_head(out_, *setup_, has_memory_limit_, next_id_++, start.at);
  }

  void on(const gcsmith::Note& note) override { note.in_stop ? held_.push_back(note) : print(note); }

  void on(const Stop& stop) override {
    begin_shown(false, Regrouping::none);
    increments_ = 0;
    threads_ = *stop.threads - jvm_threads;
    thread_ = thread_name(0, threads_);
    // The pause is what lies between the two lines.
    const bool collects = !stop.collections.empty();
    now_ = collects ? stop.collections.front().start : stop.start;
    const Moment& end = collects ? stop.collections.front().end : stop.end;
    const Duration duration = *end.uptime - *now_.uptime;
    earliest_ = now_;
    out_.line(xml::exclusive_start, next_id_++, now_.date(), since_last(Interval::exclusive));
    out_.line(xml::response, stop.reaching, *stop.reaching * (threads_ + 1) / (2 * threads_), threads_ - 1,
              java_thread, thread_);
    close("exclusive-start");
    for (const gcsmith::Note& note : held_) print(note);
    held_.clear();
    out_.line(xml::exclusive_end, next_id_++, end.date(), duration);
    out_.break_line();
    now_ = end;
    if (cycles_per_file_ > 0 && ++cycles_ % cycles_per_file_ == 0) start_next_file();
  }

  void on(const JvmExit& exit) override {
    if (!exit.abrupt) close("verbosegc");
  }

 private:
  enum class Interval : std::uint8_t { exclusive, failure, system, scavenge, global, final_collection };

  [[nodiscard]] bool is_of_2019() const { return setup_->openj9.is_of_2019; }
  [[nodiscard]] ZonedDate date() const { return now_.date(); }
  std::int64_t& context(bool is_global) { return contexts_[is_global ? 1 : 0]; }
  Duration since_last(Interval of) { return *now_.uptime - std::exchange(last_[index_of(of)], *now_.uptime); }
  void close(std::string_view name) { out_.line(xml::closing, 0U, name); }

  void start_next_file() {
    close("verbosegc");
    out_.flush();
    out_.sink().start_next_file();
    print_head(out_, *setup_, has_memory_limit_, next_id_++, now_);
  }

  void print(const gcsmith::Note& note) {
    now_ = *note.at.uptime < *earliest_.uptime ? earliest_ : note.at;
    is_in_stop_ = note.in_stop;
    std::visit([this](const auto& content) { say(content); }, std::get<Note>(note.content));
  }

  void begin_operation(PhaseKind kind, Duration time, bool is_global) {
    const auto name = static_cast<std::size_t>(std::ranges::find(xml::operation_kinds, kind) -
                                               xml::operation_kinds.begin());
    out_.put(xml::operation, next_id_++, name, time, context(is_global), date());
  }

  void say(const AllocationFailure& failure) {
    out_.line(xml::failure_start, next_id_++, native_thread, failure.request, date(),
              since_last(Interval::failure), failure.is_in_tenure);
  }
  void say(const AllocationEnd& end) {
    out_.line(xml::allocation, end.source != Source::none, next_id_++, java_thread, end.request);
    out_.line(xml::failure_end, next_id_++, date(), native_thread, end.source);
  }
  void say(const SystemStart& start) {
    out_.line(xml::system_start, start.reason, next_id_++, date(), since_last(Interval::system));
  }
  void say(SystemEnd /*note*/) { out_.line(xml::empty_stanza, "sys-end", next_id_++, date()); }

  void say(const CycleEdge& edge) {
    if (edge.ends) {
      out_.line(xml::cycle_end, next_id_++, edge.is_global, context(edge.is_global), date());
      return;
    }
    context(edge.is_global) = next_id_;
    out_.line(xml::cycle_start, next_id_++, edge.is_global, date(),
              since_last(edge.is_global ? Interval::global : Interval::scavenge));
  }

  void say(const IncrementStart& start) {
    show(increments_++, true);
    out_.line(xml::gc_start, next_id_++, start.is_global, context(start.is_global), date());
    print_memory(out_, 1, next_id_++, start.memory, {});
    close("gc-start");
    const Bytes total = start.in_buffers + start.outside_buffers;
    out_.put(xml::allocation_stats, total);
    if (!is_of_2019()) out_.put(xml::discarded, align_down(start.in_buffers / 300, heap_word));
    out_.line(xml::has_content);
    out_.line(xml::allocated, start.outside_buffers, start.in_buffers);
    if (total)
      out_.line(xml::largest_consumer, thread_, java_thread,
                align_down(std::min(total, total * 2 / threads_), heap_word));
    close("allocation-stats");
  }

  void say(const IncrementEnd& end) {
    out_.put(xml::gc_end, next_id_++, end.is_global, context(end.is_global), end.time, end.user, end.system);
    if (!is_of_2019())
      out_.put(xml::stall_time, std::max(end.time * end.threads - end.user - end.system, Duration{}) / 2);
    out_.line(xml::gc_end_ends, date(), end.threads);
    print_memory(out_, 1, next_id_++, end.memory, end.enqueued);
    close("gc-end");
  }

  void say(const Scavenge& scavenge) {
    if (!is_in_stop_) out_.line(xml::concurrent, true, next_id_++, false, context(false), date());
    begin_operation(PhaseKind::evacuate, scavenge.time, false);
    out_.line(xml::has_content);
    print_scavenge(out_, scavenge, is_of_2019());
    close("gc-op");
    if (is_in_stop_) return;
    close("concurrent-end");
    out_.break_line();
  }

  void say(const Operation& operation) {
    begin_operation(operation.kind, operation.time, true);
    if (operation.kind == PhaseKind::sweep) {
      out_.line(xml::is_empty);
      return;
    }
    out_.line(xml::has_content);
    print_operation(out_, operation, is_of_2019());
    close("gc-op");
  }

  void say(const CompactionStart& start) { print_memory(out_, 0, next_id_++, start.memory, {}); }

  void say(const Compaction& compaction) {
    begin_operation(PhaseKind::compact_heap, compaction.time, true);
    out_.line(xml::has_content);
    out_.line(xml::compaction, compaction.moved.objects, compaction.moved.bytes, compaction.reason);
    close("gc-op");
  }

  void say(const HeapFixup& fixup) {
    // It takes an id, and does not print it.
    ++next_id_;
    out_.line(xml::heap_fixup, fixup.time, date());
  }

  void say(const Resize& resize) {
    const xml::ResizeWording& wording = xml::resize_wordings[index_of(resize.reason)];
    out_.line(xml::resize, next_id_++, wording.type, wording.space, resize.amount, resize.time,
              wording.reason, date());
  }
  void say(const Percolate& percolate) { out_.line(xml::percolate, next_id_++, percolate.reason, date()); }

  void say(const Kickoff& kickoff) {
    out_.line(xml::stanza, "concurrent-kickoff", next_id_++, date());
    out_.put(xml::kickoff, kickoff.target, kickoff.threshold, kickoff.remaining, kickoff.tenure_free);
    if (setup_->collector == CollectorKind::gencon) out_.put(xml::nursery_free, kickoff.nursery_free);
    out_.line(xml::is_empty);
    close("concurrent-kickoff");
  }

  void say(const ConcurrentStart& start) {
    if (start.is_global && is_of_2019()) return;
    out_.line(xml::concurrent, false, next_id_++, start.is_global, context(start.is_global), date());
    close("concurrent-start");
  }

  void print_concurrent_end(const Trace& trace) {
    out_.line(xml::concurrent, true, next_id_++, true, context(true), date());
    begin_operation(PhaseKind::mark, trace.time, true);
    out_.line(xml::has_content);
    out_.line(xml::trace, trace.by_application + trace.by_helpers);
    const std::int64_t cards = trace.is_complete ? trace.cards : 0;
    out_.line(xml::concurrent_cleaning, trace.is_complete, Bytes{400} * cards, cards);
    close("gc-op");
    close("concurrent-end");
    out_.break_line();
  }

  void print_final_collection(const Trace& trace) {
    const Duration interval = since_last(Interval::final_collection);
    is_of_2019() ? out_.line(xml::collection_start, next_id_++, date(), interval)
                 : out_.line(xml::global_final, next_id_++, date(), context(true), interval);
    out_.line(xml::concurrent_trace, trace.by_application, trace.by_helpers, trace.cards);
    close(is_of_2019() ? "concurrent-collection-start" : "concurrent-global-final");
  }

  void print_halt(const Trace& trace) {
    const Bytes total = trace.by_application + trace.by_helpers;
    out_.line(xml::stanza, "concurrent-halted", next_id_++, date());
    out_.line(xml::halted, trace.is_complete);
    out_.line(xml::traced, trace.target, total, trace.by_application, trace.by_helpers,
              total * 100 / std::max(trace.target, Bytes{1}));
    out_.line(xml::cards, trace.is_complete ? trace.cards : 0, trace.cleaning_threshold);
    close("concurrent-halted");
  }

  void say(const Trace& trace) {
    if (trace.moment == TraceMoment::ended && !is_of_2019()) print_concurrent_end(trace);
    if (trace.moment == TraceMoment::final_collection) print_final_collection(trace);
    if (trace.moment == TraceMoment::after_final_collection && is_of_2019())
      out_.line(xml::empty_stanza, "concurrent-collection-end", next_id_++, date());
    if (trace.moment == TraceMoment::halted) print_halt(trace);
  }

  void say(const ExcessiveGc& excess) {
    out_.line(xml::stanza, "event", next_id_++, date());
    out_.line(xml::warning, excess.is_fatal ? "excessive gc activity detected, will fail on allocate"
                                            : "excessive gc activity detected, will attempt aggressive gc");
    close("event");
  }

  TextBuffer& out_;
  std::int64_t cycles_per_file_;
  bool has_memory_limit_;
  const JvmSetup* setup_ = nullptr;
  std::vector<gcsmith::Note> held_;
  Moment now_, earliest_;
  std::string thread_;
  std::int64_t next_id_ = 1, cycles_ = 0, threads_ = 1;
  std::size_t increments_ = 0;
  bool is_in_stop_ = false;
  std::array<std::int64_t, 2> contexts_{};
  std::array<Duration, index_of(Interval::final_collection) + 1> last_{};
};

}  // namespace
}  // namespace openj9

std::unique_ptr<LogWriter> make_openj9_writer(const OpenJ9LogOptions& options, ByteSink& sink) {
  return std::make_unique<openj9::XmlWriter>(options, sink);
}

}  // namespace gcsmith
