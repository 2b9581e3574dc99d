#include "emitters/unified/zgc/start.h"

#include "emitters/unified/zgc/patterns.h"

namespace gcsmith {
namespace {

using namespace unified;
using z::Backing;
using z::StartLine;
using z::StartSize;

constexpr Releases premaps{0, 12};
constexpr Releases names_address_range{12, 13};
constexpr Releases is_early{0, 14};
constexpr Releases has_two_worker_counts{0, 16};
constexpr Releases calls_mode_legacy{21, 22};
constexpr Releases calls_mode_deprecated{23};
constexpr Releases reserves_in_parts{25};

void say(DecoratedText& log, StartLine line) { log.line(z::start_line, index_of(line)); }

void print_address_space(DecoratedText& log, const JvmSetup& setup) {
  constexpr Bytes tebibyte = gibibytes(1024);
  const Bytes reserved = std::min(setup.max_heap * 16, tebibyte * 16);
  if (names_address_range.has(setup.jdk))
    log.line(z::address_range, (tebibyte * 4).count, (tebibyte * 20).count, 16);
  if (is_early.has(setup.jdk)) {
    log.line(z::backing, Backing::early_file, "/memfd:java_heap");
    return;
  }
  if (reserves_in_parts.has(setup.jdk)) {
    say(log, StartLine::unlimited_address_space);
    say(log, StartLine::reserved_space_type);
    log.line(z::reserved_space, reserved);
  } else {
    say(log, StartLine::address_space_type);
    setup.z.is_generational ? log.line(z::start_size, StartSize::address_space, reserved)
                            : log.line(z::address_views, reserved, reserved * 3);
  }
  log.line(z::backing, Backing::file, "/memfd:java_heap");
  log.line(z::backing, Backing::filesystem, "tmpfs (0x1021994)");
}

void print_sizes(DecoratedText& log, const JvmSetup& setup) {
  const ZSetup& own = setup.z;
  const bool is_late = reserves_in_parts.has(setup.jdk);
  log.line(z::start_size, StartSize::min, setup.min_heap);
  log.line(z::start_size, StartSize::initial, setup.initial_heap);
  log.line(z::start_size, StartSize::max, setup.max_heap);
  if (own.is_generational) log.line(z::start_size, StartSize::soft_max, setup.soft_max_heap);
  if (own.reserve) log.line(z::start_size, StartSize::reserve, own.reserve);
  if (is_early.has(setup.jdk)) return;
  if (!own.medium_page) {
    say(log, is_late ? StartLine::no_medium_range : StartLine::no_medium_page);
  } else if (own.has_medium_range) {
    log.line(z::medium_range, align_up(own.medium_page / 8, zgc::small_page), own.medium_page);
  } else {
    log.line(z::start_size, is_late ? StartSize::late_medium_page : StartSize::medium_page, own.medium_page);
  }
}

void print_uncommit(DecoratedText& log, const JvmSetup& setup) {
  const std::int64_t delay = setup.uncommit.delay / std::chrono::seconds{1};
  if (!setup.uncommit.is_asked_for || setup.min_heap == setup.max_heap) {
    say(log, setup.uncommit.is_asked_for && !is_early.has(setup.jdk) ? StartLine::cannot_uncommit
                                                                     : StartLine::never_uncommits);
  } else if (is_early.has(setup.jdk)) {
    log.line(z::early_uncommit, delay);
  } else {
    say(log, StartLine::uncommits);
    log.line(z::uncommit_delay, delay);
  }
}

}  // namespace

void print_zgc_setup(DecoratedText& log, const JvmSetup& setup, std::string_view version_after_major) {
  const ZSetup& own = setup.z;
  say(log, StartLine::initializing);
  log.line(version, setup.jdk, version_after_major);
  if (!own.is_generational && calls_mode_legacy.has(setup.jdk)) say(log, StartLine::single_generation);
  if (!own.is_generational && calls_mode_deprecated.has(setup.jdk)) say(log, StartLine::deprecated_mode);
  log.line(numa, false);
  log.line(cpus, setup.host.cpus, setup.available_cpus);
  if (log.begin_on(Channel::init, Pattern<"Memory: {}M", Mb>{}, setup.host.memory)) log.out().end_line();
  log.line(large_pages, switch_words[0]);
  if (has_two_worker_counts.has(setup.jdk)) {
    log.line(z::early_workers, setup.gc_threads, setup.concurrent_threads);
  } else if (!own.is_generational) {
    log.line(z::gc_workers, z::worker_groups.size() - 1,
             own.has_dynamic_workers ? setup.concurrent_threads
                                     : std::max(setup.concurrent_threads, setup.gc_threads),
             own.has_dynamic_workers);
  }
  print_address_space(log, setup);
  if (!premaps.has(setup.jdk)) {
    print_sizes(log, setup);
    log.line(pre_touch, setup.pre_touch);
  }
  log.line(z::backing, Backing::space, "N/A");
  if (!premaps.has(setup.jdk)) print_uncommit(log, setup);
  if (!own.is_generational) return;
  log.line(z::gc_workers, 1U, own.old_threads, own.has_dynamic_workers);
  log.line(z::gc_workers, 0U, own.young_threads, own.has_dynamic_workers);
}

void print_zgc_workers(DecoratedText& log, const JvmSetup& setup) {
  if (premaps.has(setup.jdk)) {
    log.line(z::early_pre_touch, setup.pre_touch);
    log.line(z::start_size, StartSize::premapped,
             std::min(setup.initial_heap, setup.max_heap - setup.z.reserve));
  }
  if (setup.z.is_generational)
    log.line(z::gc_workers, 2U, setup.concurrent_threads, setup.z.has_dynamic_workers);
  log.line(z::runtime_workers, setup.gc_threads, !has_two_worker_counts.has(setup.jdk));
}

}  // namespace gcsmith
