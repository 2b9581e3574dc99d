#pragma once

// What happened in a JVM. Models and log readers both produce these; what a log does not show is absent.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/internals.h"
#include "sim/jvm_setup.h"
#include "sim/measured.h"
#include "sim/notes.h"
#include "sim/vocabulary.h"

namespace gcsmith {

// For a log that gives local time and no offset. The milliseconds are then those of that time in UTC.
inline constexpr std::chrono::minutes unknown_zone{24 * 60};

struct Moment {
  Time uptime;
  Count epoch_ms;
  std::chrono::minutes zone{};

  explicit operator bool() const { return uptime || epoch_ms; }
  [[nodiscard]] ZonedDate date() const { return {Date{std::chrono::milliseconds{*epoch_ms}}, zone}; }
};

struct Usage {
  Size used, capacity;
};

struct PoolChange {
  Usage before, after;
};

template <class T>
struct PerPool {
  std::array<T, names_of<Pool>.size()> each{};

  T& operator[](Pool pool) { return each[index_of(pool)]; }
  const T& operator[](Pool pool) const { return each[index_of(pool)]; }
};

struct CpuTimes {
  Time user, system, real;
};

inline constexpr std::size_t oldest_age = 15;

struct Tenuring {
  Size desired_survivor;
  Count threshold, max_threshold;
  std::array<Size, oldest_age> ages{};  // ages[0] holds age 1; an empty age is absent
};

// How many regions of one kind G1 has.
struct RegionCount {
  Count before, after;
};

struct RegionCounts {
  RegionCount eden, survivor, old, archive, humongous;
  Count eden_target;     // for the time until the next pause
  Count survivor_limit;  // in this pause
};

// A figure that only some collector has, such as a worker's share of a phase or a page count.
struct Detail {
  std::string name;
  double value = 0;
};

struct Phase {
  PhaseKind kind = PhaseKind::other;
  Count depth;  // absent at the top; otherwise part of the last phase that lies less deep
  Moment start, end;
  Time duration;
  std::vector<Detail> details;
};

// One pause, or a collection inside one.
struct Collection {
  Count id;
  CollectionKind kind = CollectionKind::unknown;
  Cause cause = Cause::unknown;
  Role role = Role::unknown;
  CycleTag tag;
  Degeneration degeneration = Degeneration::unknown;
  bool nested = false;           // ran inside the collection before it, as part of that pause
  bool continues_young = false;  // a full collection that took over from the young one before it
  bool declined = false;         // a young collection that did not start for want of room in old
  bool promotion_failed = false;
  bool evacuation_failed = false;  // for want of a region to copy to
  bool pinned = false;             // a region stayed where it was for a JNI critical section
  bool buffered = false;           // young is ParNew's, where the unused ends of buffers count as used
  Takeover takeover = Takeover::none;
  Moment start, end;
  Time duration;
  Time collecting;      // the part spent on its own generation
  Time reference_time;  // the part spent on references; only readers give it
  CpuTimes cpu;
  PerPool<PoolChange> pools;
  RegionCounts regions;
  Size metaspace_reserved;
  Count workers, duty_cycle, tilt;
  Tenuring tenuring;
  std::vector<Phase> phases;

  // Known to a simulation only.
  Size allocated, swept, copied, promoted, live;

  std::int64_t line = 0;  // where a reader met it
};

// One stop of the application. Read from a log without safepoint lines, each pause is a stop of its own.
struct Stop {
  Operation operation = Operation::unknown;
  Moment start, end;
  Time running;  // since the stop before
  Time reaching, cleanup, at_safepoint, leaving, total;
  Count threads;
  std::vector<Collection> collections;
  Time stalled;                      // in a simulation, how long the application had been waiting for it
  std::vector<Internals> internals;  // in a simulation, by the index of the collection

  std::int64_t line = 0;
};

// The begin or the end of work that runs beside the application. Cycles may overlap.
struct ConcurrentWork {
  Count cycle;
  PhaseKind kind = PhaseKind::other;
  CycleTag tag;
  Cause cause = Cause::unknown;
  bool ends = false;
  Cutoff cutoff = Cutoff::none;
  Moment at;
  Time duration;
  Time active;  // the part not spent asleep or giving way
  CpuTimes cpu;
  PerPool<PoolChange> pools;
  std::vector<Detail> details;
  Size reclaimed;  // by a collection of ZGC, on the event that ends it; only readers give it

  // Known to a simulation only.
  bool in_stop = false;  // it falls inside the stop that is reported next
  const HeapMap* map = nullptr;
  std::int64_t workers = 0;

  std::int64_t line = 0;
};

// One thread waited for ZGC while the others could run. It is no pause.
struct Stall {
  StallKind kind = StallKind::allocation;
  std::string thread;
  Moment at;  // its end
  Time duration;

  std::int64_t line = 0;
};

inline std::string thread_name(std::int64_t index, std::int64_t threads) {
  return threads == 1 ? "main" : "pool-1-thread-" + std::to_string(index + 1);
}

struct JvmStart {
  Count jdk;
  CollectorKind collector = CollectorKind::unknown;
  Moment at;
  Count cpus;
  Size memory, min_heap, initial_heap, max_heap, region_size;
  std::string flags;  // as the banner of a log lists them; they may be private, so they are not written out
  const JvmSetup* setup = nullptr;  // all that a simulation knows

  std::int64_t line = 0;
};

// Occupancy reported outside any collection.
struct HeapSample {
  Moment at;
  PerPool<Usage> pools;
  Size heap_reserved, metaspace_reserved;

  std::int64_t line = 0;
};

// A collection that was asked of a collector that has none.
struct GcRequest {
  Moment at;
  Cause cause = Cause::unknown;
  bool handled = false;

  std::int64_t line = 0;
};

// Something that the scenario did.
struct ScenarioCue {
  Moment at;
  std::string action, name;
};

struct JvmExit {
  Moment at;
  Ending ending = Ending::unknown;
  bool abrupt = false;  // died on the error, with no time for a summary
  Time running;         // since the last stop
  PerPool<Usage> pools;
  std::optional<HeapMap> map;

  // Known to a simulation only.
  Time application_time;
  Size allocated;

  std::int64_t line = 0;
};

// What follows in a log does not carry on from what came before.
struct LogBreak {
  BreakKind kind = BreakKind::gap;
  Count jvm;  // whose output follows, counted from 1

  std::int64_t line = 0;
};

struct Note {
  Moment at;
  bool in_stop = false;  // it falls inside the stop that is reported next
  note::Any content;
  Count cycle;  // of ZGC or Shenandoah
  CycleTag tag;

  std::int64_t line = 0;
};

// Events are lent for the length of the call.
class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void on(const JvmStart& /*start*/) {}
  virtual void on(const Stop& /*stop*/) {}
  virtual void on(const ConcurrentWork& /*work*/) {}
  virtual void on(const Stall& /*stall*/) {}
  virtual void on(const HeapSample& /*sample*/) {}
  virtual void on(const GcRequest& /*request*/) {}
  virtual void on(const ScenarioCue& /*cue*/) {}
  virtual void on(const JvmExit& /*exit*/) {}
  virtual void on(const LogBreak& /*log_break*/) {}
  virtual void on(const Note& /*note*/) {}
};

// Sends every kind of event to `Derived::handle`, which may be a template.
template <class Derived>
class EventHandler : public EventSink {
 public:
  void on(const JvmStart& event) final { self().handle(event); }
  void on(const Stop& event) final { self().handle(event); }
  void on(const ConcurrentWork& event) final { self().handle(event); }
  void on(const Stall& event) final { self().handle(event); }
  void on(const HeapSample& event) final { self().handle(event); }
  void on(const GcRequest& event) final { self().handle(event); }
  void on(const ScenarioCue& event) final { self().handle(event); }
  void on(const JvmExit& event) final { self().handle(event); }
  void on(const LogBreak& event) final { self().handle(event); }
  void on(const Note& event) final { self().handle(event); }

 private:
  EventHandler() = default;
  friend Derived;

  Derived& self() { return static_cast<Derived&>(*this); }
};

// Passes each event to several sinks, in order.
class EventFanOut final : public EventHandler<EventFanOut> {
 public:
  explicit EventFanOut(std::vector<EventSink*> sinks) : sinks_(std::move(sinks)) {}

  template <class Event>
  void handle(const Event& event) {
    for (EventSink* sink : sinks_) sink->on(event);
  }

 private:
  std::vector<EventSink*> sinks_;
};

}  // namespace gcsmith
