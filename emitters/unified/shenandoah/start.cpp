#include "emitters/unified/shenandoah/start.h"

#include "emitters/unified/shenandoah/notes.h"
#include "emitters/unified/shenandoah/patterns.h"
#include "emitters/unified/zgc/patterns.h"

namespace gcsmith {
namespace {

using namespace unified;
using sh::StartName;
using sh::StartSize;

constexpr auto heuristics_names = words("Adaptive", "Static", "Compact", "Aggressive");

std::string_view mode_of(const JvmSetup& setup) {
  return setup.shenandoah.is_generational ? "Generational" : "Snapshot-At-The-Beginning (SATB)";
}

void print_idle_pacer(DecoratedText& log, const JvmSetup& setup) {
  if (const auto& pacing = setup.shenandoah.first_pacing) log.line(sh::idle, pacing->untaxed, pacing->tax);
}

void print_mode(DecoratedText& log, const JvmSetup& setup) {
  const bool is_early = sh::is_early.has(setup.jdk);
  log.line(sh::start_name, is_early ? StartName::early_mode : StartName::mode, mode_of(setup));
  log.line(sh::start_name, is_early ? StartName::early_heuristics : StartName::heuristics,
           heuristics_names[index_of(setup.shenandoah.heuristics)]);
}

}  // namespace

void print_shenandoah_arguments(DecoratedText& log, const JvmSetup& setup) {
  if (setup.min_heap == setup.max_heap) log.line(sh::cannot_uncommit);
  if (sh::is_early.has(setup.jdk)) log.line(sh::unloading_advice);
}

void print_shenandoah_choices(DecoratedText& log, const JvmSetup& setup) {
  const Bytes region = setup.shenandoah.region;
  const bool is_early = sh::is_early.has(setup.jdk);
  if (is_early) {
    log.line(sh::early_regions, setup.max_heap / region, region);
    log.line(sh::start_size, StartSize::early_humongous, region);
    log.line(sh::start_size, StartSize::early_tlab, region);
    log.line(sh::early_threads, setup.gc_threads, setup.concurrent_threads);
  }
  for (const std::string& flag : setup.shenandoah.chosen_flags) log.line(sh::chosen_flag, flag);
  if (!is_early) return;
  print_mode(log, setup);
  print_idle_pacer(log, setup);
  log.line(sh::early_heap, setup.initial_heap, setup.min_heap, setup.max_heap);
  log.line(sh::start_name, StartName::polling, "global-page poll");
}

void print_shenandoah_readiness(DecoratedText& log, const JvmSetup& setup) {
  if (sh::is_early.has(setup.jdk)) {
    log.line(sh::start_name, StartName::references, "parallel discovery, parallel processing");
    return;
  }
  if (setup.shenandoah.is_generational) log.line(z::clearing_soft_references, false);
  if (sh::has_free_channel.has(setup.jdk)) print_free_set(log, setup, setup.shenandoah.first_free_set);
  print_idle_pacer(log, setup);
}

void print_shenandoah_block(DecoratedText& log, const JvmSetup& setup) {
  const Bytes region = setup.shenandoah.region;
  const bool names_mode_last = sh::has_generations.has(setup.jdk);
  if (!names_mode_last) print_mode(log, setup);
  log.line(sh::region_count, setup.max_heap / region);
  log.line(region_size, region);
  log.line(tlab_max, region);
  if (!names_mode_last) log.line(sh::start_size, StartSize::humongous, region);
  if (setup.shenandoah.is_generational) {
    for (const StartSize name : {StartSize::young_soft, StartSize::young_max})
      log.line(sh::start_size, name, setup.max_heap);
    for (const StartSize name : {StartSize::old_soft, StartSize::old_max})
      log.line(sh::start_size, name, Bytes{});
  }
  log.line(parallel_workers, setup.gc_threads);
  log.line(concurrent_workers, false, setup.concurrent_threads);
  if (names_mode_last) print_mode(log, setup);
  if (!setup.shenandoah.is_generational) return;
  log.line(sh::start_name, StartName::young_heuristics, heuristics_names[0]);
  log.line(sh::start_name, StartName::old_heuristics, "Old");
}

}  // namespace gcsmith
