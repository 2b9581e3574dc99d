#pragma once

// How many threads work in a pause. Source: workerPolicy.cpp.

#include "sim/vm.h"

namespace gcsmith {

inline std::int64_t checked_thread_count(std::int64_t threads) {
  constexpr std::int64_t most = 100'000;
  if (threads > most) throw InputError("{} GC threads are above the limit of {}", threads, most);
  return threads;
}

inline std::int64_t gc_threads(JavaFlags& flags, std::int64_t cpus) {
  constexpr std::int64_t all_up_to = 8;
  return checked_thread_count(flags.number_or(
      "ParallelGCThreads", cpus <= all_up_to ? cpus : all_up_to + (cpus - all_up_to) * 5 / 8));
}

class Workers {
 public:
  Workers(Vm& vm, JavaFlags& flags, bool shares_references_by_default)
      : most_(vm.setup.gc_threads), active_(most_), application_threads_(vm.application.threads) {
    if (most_ == 0) return;
    if (flags.enabled("UseDynamicNumberOfGCThreads") && !flags.given("ParallelGCThreads"))
      heap_per_worker_ = flags.size("HeapSizePerGCThread");
    if (flags.enabled_or("ParallelRefProcEnabled", shares_references_by_default)) vm.costs.share_references();
  }

  // A small heap and few application threads get few workers; their number falls only by halves.
  std::int64_t choose(Bytes capacity) {
    if (!heap_per_worker_) return active_;
    const std::int64_t useful =
        std::min(std::max(2 * application_threads_, capacity / heap_per_worker_), most_);
    return active_ = std::max(useful, (useful + active_) / 2);
  }

 private:
  std::int64_t most_, active_, application_threads_;
  Bytes heap_per_worker_;
};

}  // namespace gcsmith
