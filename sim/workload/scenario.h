#pragma once

// What an application does, as a scenario file describes it.

#include <optional>
#include <string>
#include <vector>

#include "sim/units.h"
#include "sim/vocabulary.h"
#include "sim/workload/distribution.h"
#include "sim/workload/rate.h"

namespace gcsmith {

struct When {
  enum class Clock : std::uint8_t { application, share_of_run, uptime, time_of_day, date };

  Clock clock = Clock::application;
  Duration time{};  // for a date: since 1970
  double share = 0;
};

// How the application holds an object once it no longer uses it.
enum class Reference : std::uint8_t { strong, soft, weak, finalized, phantom };
template <>
inline constexpr auto names_of<Reference> = words("strong", "soft", "weak", "final", "phantom");

struct Objects {
  Distribution size = Distribution::fixed(0);
  Distribution lifetime = Distribution::forever();
  Reference reference = Reference::strong;
  bool are_classes = false;  // each is a class loader, and its size is Metaspace
};

struct Stream {
  std::string name, origin;  // origin: the file and line, for messages
  Rate rate;
  double noise = 0;
  Objects objects;
  When from;
  std::optional<When> until;
};

enum class Action : std::uint8_t {
  allocate,
  load_classes,
  free,
  system_gc,
  heap_dump,
  heap_inspection,
  safepoint
};
template <>
inline constexpr auto names_of<Action> = words("allocate", "load_classes", "free", "system_gc", "heap_dump",
                                               "heap_inspection", "safepoint");

struct Step {
  std::string name, origin;
  Action action = Action::allocate;
  When at;
  std::optional<Duration> every;
  std::optional<When> until;
  Objects objects;
  std::int64_t count = 1;
  Operation operation = Operation::unknown;  // of a safepoint
};

// Trouble with the host. Overlapping ones add up.
struct Conditions {
  double cpu_speed = 1, cpu_share = 1, swapped = 0;
  Duration time_to_safepoint{};
};

struct Slowdown {
  std::string name, origin;
  When from;
  std::optional<When> until;
  Conditions conditions;
};

struct Application {
  std::int64_t threads = 1;
  double old_writes_per_second = 0;
  double duplicate_strings = 0;  // the share of promoted bytes
  double jni_critical_share = 0;
  Duration jni_critical_length = std::chrono::milliseconds{5};
};

struct JvmDefaults {
  std::optional<VmKind> vm;
  std::optional<int> jdk;
  std::optional<std::int64_t> cpus;
  std::optional<Bytes> memory;
  std::vector<std::string> flags;
};

// What the log that a scenario was fitted to could not show.
enum class Unknown : std::uint8_t {
  live_set,
  lifetimes,
  long_lifetimes,
  object_sizes,
  max_heap,
  cpus,
  collector,
  start_up
};
template <>
inline constexpr auto names_of<Unknown> = words("live_set", "lifetimes", "long_lifetimes", "object_sizes",
                                                "max_heap", "cpus", "collector", "start_up");

struct Scenario {
  std::string description;
  Duration duration{};
  Duration overrun{};  // how much longer it may go on; shares of the run do not count this
  JvmDefaults jvm;
  Application application;
  std::vector<Stream> streams;
  std::vector<Step> steps;
  std::vector<Slowdown> slowdowns;
  std::vector<Unknown> unknowns;
};

}  // namespace gcsmith
