#pragma once

// OpenJ9's command line, and the sizes that follow from it. Source: mminit.cpp and mmparse.cpp.

#include <optional>
#include <string>
#include <vector>

#include "sim/jvm_setup.h"

namespace gcsmith::openj9 {

struct Bounds {
  Bytes initial, most;
};

struct Options {
  Policy policy = Policy::gencon;
  Bounds nursery, tenure;
  std::int64_t cpus = 0, threads = 0, mark_helpers = 1;
  double least_free = 0.3, most_free = 0.6, least_gc_time = 0.05, most_gc_time = 0.13;
  Bytes least_growth = mebibytes(1), most_growth = unlimited;
  double initial_large_area = 0.05, smallest_large_area = 0.01, largest_large_area = 0.5;
  double least_scavenging = 0.01, most_scavenging = 0.05;
  double smallest_survivor = 0.1, largest_survivor = 0.5;
  double excessive_time = 0.95, allocation_tax = 8;
  std::optional<std::int64_t> tenure_age;
  std::optional<Duration> idle_time;
  bool adapts_tenure_age = true, tilts = true, resizes_nursery = true, marks_concurrently = true,
       scavenges_concurrently = false;
  bool always_compacts = false, never_compacts = false, compacts_on_request = false,
       fails_on_excessive_gc = true;
  bool obeys_explicit_gc = true, unloads_classes = true, exits_on_error = false, compresses_references = true;

  // Of the log.
  std::optional<std::string> log_path;
  std::int64_t log_files = 0, cycles_per_file = 0;

  bool sees_memory_limit = false;  // of its container

  std::vector<std::string> notices;     // the JVM's own warnings
  std::vector<std::string> gc_options;  // those that took effect
  std::vector<std::string> ignored;     // those that bear on GC and are not modelled
};

// Throws Refusal where the JVM would not start. In a container, the host's memory is its limit.
Options parse_options(const std::vector<std::string>& words, const Host& host, bool in_container = false);

// The names of the options that are modelled.
std::vector<std::string_view> option_names();

}  // namespace gcsmith::openj9
