#include "emitters/legacy/writer.h"

#include "emitters/heap_printout.h"
#include "emitters/hotspot_names.h"
#include "emitters/legacy/patterns.h"

namespace gcsmith {
namespace {

using namespace legacy;

constexpr std::int64_t hotspot_version = 25;
constexpr std::string_view update = "472-b08";
constexpr std::string_view build =
    "linux-amd64 JRE (Zulu 8.90.0.19-CA-linux64) (1.8.0_472-b08), built on Oct  4 2025 15:59:40 by "
    "\"zulu_re\" with gcc 7.3.0";

void nothing_before() {}

class LegacyWriter final : public LogWriter {
 public:
  LegacyWriter(LegacyOptions options, ByteSink& sink) : LogWriter(sink), options_(std::move(options)) {}

  void on(const JvmStart& start) override {
    const JvmSetup& setup = *start.setup;
    names_ = HotSpotNames(setup.jdk, setup.collector);
    printout_ = HeapPrintout(setup);
    is_serial_ = setup.collector == CollectorKind::serial;
    if (!options_.to_file) return;
    TextBuffer& out = text();
    out.line(vm_version, 0U, hotspot_version, update, build);
    out.put(memory, kibibytes(4), setup.host.memory,
            align_down(scaled(setup.host.memory, 0.8731), kibibytes(4)));
    out.line(legacy::swap, Bytes{}, Bytes{});
    out.put(flags_title);
    std::string listing;
    for (const std::string& option : options_.flag_listing) listing += option + ' ';
    out.append(listing);
    out.end_line();
  }

  void on(const Stop& stop) override {
    const bool splits = !options_.details && std::ranges::any_of(stop.collections, &Collection::nested);
    begin_shown(options_.stopped_time || options_.application_time,
                splits ? Regrouping::split : Regrouping::none);
    print_application_time(stop.start, stop.running);
    for (std::size_t index = 0; index < stop.collections.size(); ++index) {
      if (stop.collections[index].nested) continue;
      if (options_.heap_at_gc) print_heap_at_gc(hotspot::HeapMoment::before, stop.maps[index].before);
      if (options_.details) {
        is_serial_ ? print_serial_details(stop, index) : print_parallel_details(stop, index);
      } else if (nested_in(stop, index) != nullptr) {
        const Stop view = regrouped(stop, Regrouping::split);
        print_brief(view.collections[index], index);
        print_brief(view.collections[index + 1], index + 1);
      } else {
        print_brief(stop.collections[index], index);
      }
      if (options_.heap_at_gc) print_heap_at_gc(hotspot::HeapMoment::after, stop.maps[index].after);
    }
    if (options_.stopped_time) {
      stamp(stop.end);
      text().line(hotspot::stopped_time, stop.total, stop.reaching);
    }
  }

  void on(const JvmExit& exit) override {
    if (exit.abrupt) return;
    if (options_.details && exit.map) {
      text().line(hotspot::heap_title);
      print_map(*exit.map);
    }
    print_application_time(exit.at, exit.running);
  }

 private:
  void stamp(const Moment& moment) {
    if (options_.dates) text().put(date_stamp, moment.date());
    if (options_.uptimes) text().put(time_stamp, moment.uptime);
  }

  void print_application_time(const Moment& moment, Time running) {
    if (!options_.application_time) return;
    stamp(moment);
    text().line(hotspot::application_time, running);
  }

  void print_map(const HeapMap& map) {
    printout_.print_heap(text(), map, nothing_before);
    printout_.print_metaspace(text(), map.metaspace, nothing_before);
  }

  void print_heap_at_gc(hotspot::HeapMoment moment, const HeapMap& map) {
    if (moment == hotspot::HeapMoment::before) text().put(heap_opens);
    text().line(hotspot::heap_at_gc, moment, map.collections, map.full_collections);
    print_map(map);
    if (moment == hotspot::HeapMoment::after) text().line(heap_closes);
  }

  void open(const Collection& pause) {
    stamp(pause.start);
    text().put(pause_opens, pause.kind == CollectionKind::full);
    if (options_.causes) text().put(cause, names_.of(pause.cause));
  }

  [[nodiscard]] bool shows_tenuring(const Collection& pause) const {
    return options_.tenuring && pause.tenuring.threshold;
  }

  // It breaks into whatever line is open.
  void print_tenuring(const Collection& pause) {
    if (!shows_tenuring(pause)) return;
    const Tenuring& tenuring = pause.tenuring;
    text().break_line(options_.pauses);
    text().line(desired_survivor, tenuring.desired_survivor, *tenuring.threshold, *tenuring.max_threshold);
    if (is_serial_) print_ages(text(), tenuring, nothing_before);
  }

  template <class P>
  void put_change(P pattern, const PoolChange& pool) {
    text().put(pattern, pool.before.used, pool.after.used, pool.after.capacity);
  }

  void print_brief(const Collection& pause, std::size_t index) {
    if (pause.declined || (!options_.pauses && !shows_tenuring(pause))) return;
    show(index, options_.pauses);
    if (options_.pauses) open(pause);
    print_tenuring(pause);
    if (!options_.pauses) return;
    if (pause.promotion_failed && !is_serial_) text().put(scavenge_failed);
    if (!pause.promotion_failed || !is_serial_) put_change(heap_change, pause.pools[Pool::heap]);
    text().line(pause_closes, pause.duration);
  }

  void print_serial_details(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const Collection* full = pause.kind == CollectionKind::full ? &pause : nested_in(stop, index);
    TextBuffer& out = text();
    show(index, true);
    open(pause);
    if (full != &pause) {
      stamp(pause.start);
      out.put(generation_opens, false);
      if (pause.promotion_failed) out.put(promotion_failed);
      print_tenuring(pause);
      const PoolChange& young = pause.pools[Pool::young];
      const Usage& after = full != nullptr ? full->pools[Pool::young].before : young.after;
      out.put(generation_closes, young.before.used, after.used, after.capacity, pause.collecting);
    }
    if (full != nullptr) {
      if (full != &pause) show(index + 1, true);
      stamp(full->start);
      out.put(generation_opens, true);
      const PoolChange& old = full->pools[Pool::old];
      out.put(generation_closes, old.before.used, old.after.used, old.after.capacity, full->collecting);
    }
    close_details(pause, full != nullptr);
  }

  void print_parallel_details(const Stop& stop, std::size_t index) {
    const Collection& pause = stop.collections[index];
    const bool is_full = pause.kind == CollectionKind::full;
    show(index, true);
    open(pause);
    if (pause.promotion_failed) text().put(scavenge_failed);
    print_tenuring(pause);
    put_change(young_change, pause.pools[Pool::young]);
    if (is_full) {
      const PoolChange& old = pause.pools[Pool::old];
      text().put(old_change, printout_.old_name(), old.before.used, old.after.used, old.after.capacity);
    }
    close_details(pause, is_full);
  }

  void close_details(const Collection& pause, bool with_metaspace) {
    TextBuffer& out = text();
    put_change(heap_change, pause.pools[Pool::heap]);
    if (with_metaspace) {
      const PoolChange& metaspace = pause.pools[Pool::metaspace];
      out.put(metaspace_change, metaspace.before.used, metaspace.after.used, pause.metaspace_reserved);
    }
    out.put(pause_closes, pause.duration);
    out.line(times, pause.cpu.user, pause.cpu.system, pause.cpu.real);
  }

  LegacyOptions options_;
  HotSpotNames names_;
  HeapPrintout printout_;
  bool is_serial_ = false;
};

}  // namespace

std::unique_ptr<LogWriter> make_legacy_writer(LegacyOptions options, ByteSink& sink) {
  return std::make_unique<LegacyWriter>(std::move(options), sink);
}

}  // namespace gcsmith
