#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/heap_map.h"
#include "sim/notes.h"
#include "sim/vocabulary.h"

namespace gcsmith {

// The simulated machine.
struct Host {
  std::int64_t cpus = 8;
  Bytes memory = gibibytes(16);
};

// A message that the JVM gives about its flags.
struct Notice {
  enum class Route : std::uint8_t { console, log_gc, log_gc_ergo, log_gc_ergo_after_sizing };

  Route route = Route::console;
  std::string text;
};

enum class OopsMode : std::uint8_t { uncompressed, unscaled, zero_based, disjoint_base };

struct ClassSpaceSetup {
  bool compressed = true;
  bool compact_headers = false;
  Address archive_bottom = 0;
  Bytes archive;  // the shared classes, if they are mapped
  Address bottom = 0;
  Bytes reserved;
};

struct EpsilonSetup {
  Bytes expansion, max_tlab;
  bool elastic = true, decays = true;
  double elasticity = 0;
  Duration decay{};
  bool advises_fixed_heap = false, advises_pre_touch = false;
};

struct G1Setup {
  Bytes region;
  std::int64_t refinement_threads = 0;
  Duration periodic_interval{};
  bool has_archive_regions = false, deduplicates = false;
};

struct ZSetup {
  bool is_generational = false, has_dynamic_workers = false, has_medium_range = false;
  std::int64_t young_threads = 0, old_threads = 0;
  Bytes medium_page;  // none in a small heap
  Bytes reserve;      // up to JDK 15, only the collector may use it
};

enum class Heuristics : std::uint8_t { adaptive, fixed_threshold, compact, aggressive };

struct ShenandoahSetup {
  Bytes region;
  Heuristics heuristics = Heuristics::adaptive;
  bool is_generational = false;
  std::vector<std::string> chosen_flags;  // what the heuristics set, as they would be typed
  shenandoah::FreeSet first_free_set;
  std::optional<shenandoah::Pacing> first_pacing;
};

struct OpenJ9Setup {
  bool is_of_2019 = false, scavenges_concurrently = false;
  std::vector<std::string> arguments;
};

struct Uncommit {
  bool is_asked_for = false;
  Duration delay{};
};

// What the JVM made of its flags and its host.
struct JvmSetup {
  int jdk = 0;
  Host host;
  std::int64_t available_cpus = 0;
  CollectorKind collector = CollectorKind::unknown;
  bool parallel_old = false, par_new = false;
  std::int64_t gc_threads = 0, concurrent_threads = 0;
  Bytes min_heap, initial_heap, max_heap;
  Bytes soft_max_heap;
  Bytes space_alignment, heap_alignment;
  Address heap_bottom = 0;
  GenerationMap perm;  // reserved only before JDK 8
  OopsMode oops = OopsMode::uncompressed;
  bool pre_touch = false;
  bool fills_heap_file = false;      // ZGC has the kernel supply every page that it commits
  bool reports_free_chunks = false;  // they take time to work out
  WantedNotes notes;
  ClassSpaceSetup class_space;
  G1Setup g1;
  EpsilonSetup epsilon;
  ZSetup z;
  ShenandoahSetup shenandoah;
  OpenJ9Setup openj9;
  Uncommit uncommit;
  std::vector<Notice> notices;
};

}  // namespace gcsmith
