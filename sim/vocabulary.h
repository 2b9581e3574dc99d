#pragma once

// The kinds of thing that events tell of, and their names in the event format.

#include <array>
#include <cstdint>
#include <string_view>

namespace gcsmith {

enum class CollectorKind : std::uint8_t {
  unknown,
  serial,
  parallel,
  epsilon,
  cms,
  g1,
  parnew,
  zgc,
  shenandoah,
  gencon,
  optthruput,
  optavgpause
};
enum class VmKind : std::uint8_t { hotspot, openj9, openj9_2019 };
enum class Dialect : std::uint8_t { unknown, legacy, unified, openj9, native_image };
enum class CollectionKind : std::uint8_t {
  unknown,
  young,
  full,
  initial_mark,
  remark,
  cleanup,
  // ZGC
  mark_start,
  mark_end,
  relocate_start,
  // Shenandoah
  init_mark,
  final_mark,
  init_update_refs,
  final_update_refs,
  final_roots,
  degenerated,
  other,
};

// What a cycle of ZGC or Shenandoah works on, where the heap has generations.
enum class Generation : std::uint8_t { unknown, young, old, global };

// Where a cycle of Shenandoah stood when a pause took over.
enum class Degeneration : std::uint8_t { unknown, outside_cycle, roots, mark, evacuation, update_refs };

enum class StallKind : std::uint8_t { allocation, relocation };

enum class BreakKind : std::uint8_t { gap, other_jvm };

// What a young pause of G1 does beside collecting young.
enum class Role : std::uint8_t { unknown, normal, concurrent_start, prepare_mixed, mixed };

enum class Cause : std::uint8_t {
  unknown,
  other,
  allocation_failure,
  ergonomics,
  system_gc,
  metadata_threshold,
  metadata_clear_soft_references,
  gc_locker,
  heap_dump,
  heap_inspection,
  diagnostic_command,
  cms_initial_mark,
  cms_final_remark,
  g1_evacuation,
  g1_humongous_allocation,
  g1_preventive,
  g1_periodic,
  g1_compaction,
  timer,
  warmup,
  allocation_rate,
  allocation_stall,
  proactive,
  high_usage,
  heuristics,
  idle,
};

// Why the application was stopped.
enum class Operation : std::uint8_t {
  unknown,
  other,
  collect_for_allocation,
  collect_on_request,
  collect_for_metadata,
  heap_dump,
  heap_inspection,
  enable_biased_locking,
  revoke_bias,
  cleanup,
  thread_dump,
  find_deadlocks,
  start_cycle,
  initial_mark,
  remark,
  end_marking,
  marking_pause,  // remark or cleanup, where a JDK has one name for both
  mark_start,
  mark_start_young,
  mark_start_young_and_old,
  mark_end,
  mark_end_young,
  mark_end_old,
  relocate_start,
  relocate_start_young,
  relocate_start_old,
  zgc_pause,  // any of them, where a JDK has one name for all
  init_mark,
  final_mark,
  init_update_refs,
  final_update_refs,
  final_roots,
  degenerated,
  full,
};

enum class PhaseKind : std::uint8_t {
  other,
  mark_live,
  compute_addresses,
  adjust_pointers,
  move_objects,
  parallel_mark,
  summary,
  forward,
  adjust_roots,
  parallel_adjust,
  parallel_compact,
  post_compact,
  prepare_compaction,
  compact_heap,
  reset_metadata,
  epilog,
  // Of a remark.
  parallel_rescan,
  serial_rescan,
  grey_object_rescan,
  root_rescan,
  loader_rescan,
  class_rescan,
  weak_references,
  class_unloading,
  scrub_symbols,
  scrub_strings,
  scrub_tables,
  finalize_marking,
  // Of a young pause of G1.
  pre_evacuate,
  merge_heap_roots,
  evacuate,
  merge_optional_roots,
  evacuate_optional,
  post_evacuate,
  rest_of_pause,
  // Concurrent.
  mark,
  preclean,
  abortable_preclean,
  sweep,
  reset,
  clear_claimed_marks,
  scan_root_regions,
  mark_from_roots,
  rebuild,
  rebuild_and_scrub,
  clear_bitmap,
  free_regions,
  cycle,
  undo_cycle,
  // ZGC
  mark_continue,
  mark_free,
  process_references,
  reset_relocation_set,
  destroy_detached_pages,
  select_relocation_set,
  prepare_relocation_set,
  remap_roots,
  relocate,
  collect_generation,
  promote_all,
  collect_roots,
  // Shenandoah
  scan_remembered_set,
  mark_roots,
  thread_roots,
  weak_roots,
  unload_classes,
  strong_roots,
  evacuation,
  prepare_update_refs,
  update_refs,
  update_thread_roots,
  final_roots,
  reset_after_collect,
  coalesce_and_fill,
  uncommit,
  // OpenJ9
  clean_cards,
};

enum class Pool : std::uint8_t { heap, young, eden, survivor, old, metaspace, non_class_space, class_space };

enum class Ending : std::uint8_t { unknown, normal, heap_space, gc_overhead_limit, metaspace, perm_gen };

// How a full collection ended a concurrent cycle: for want of room, or because it was asked for.
enum class Takeover : std::uint8_t { none, failure, interruption };

// What cut concurrent work short: one of its limits, or a full collection.
enum class Cutoff : std::uint8_t { none, time, loops, aborted };

template <class Enum>
inline constexpr std::array<std::string_view, 0> names_of{};

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

template <>
inline constexpr auto names_of<VmKind> = words("hotspot", "openj9", "openj9-2019");

// An empty name marks the value that stands for "not shown".
template <>
inline constexpr auto names_of<Dialect> = words("", "legacy", "unified", "openj9", "native_image");
template <>
inline constexpr auto names_of<CollectorKind> = words("", "serial", "parallel", "epsilon", "cms", "g1",
                                                      "parnew", "zgc", "shenandoah", "gencon", "optthruput",
                                                      "optavgpause");
template <>
inline constexpr auto names_of<CollectionKind> = words("", "young", "full", "initial_mark", "remark",
                                                       "cleanup", "mark_start", "mark_end", "relocate_start",
                                                       "init_mark", "final_mark", "init_update_refs",
                                                       "final_update_refs", "final_roots", "degenerated",
                                                       "other");
template <>
inline constexpr auto names_of<Generation> = words("", "young", "old", "global");
template <>
inline constexpr auto names_of<Degeneration> = words("", "outside_cycle", "roots", "mark", "evacuation",
                                                     "update_refs");
template <>
inline constexpr auto names_of<StallKind> = words("allocation", "relocation");
template <>
inline constexpr auto names_of<BreakKind> = words("gap", "other_jvm");
template <>
inline constexpr auto names_of<Role> = words("", "normal", "concurrent_start", "prepare_mixed", "mixed");
template <>
inline constexpr auto names_of<Cause> = words("", "other", "allocation_failure", "ergonomics", "system_gc",
                                              "metadata_threshold", "metadata_clear_soft_references",
                                              "gc_locker", "heap_dump", "heap_inspection",
                                              "diagnostic_command", "cms_initial_mark", "cms_final_remark",
                                              "g1_evacuation", "g1_humongous_allocation", "g1_preventive",
                                              "g1_periodic", "g1_compaction", "timer", "warmup",
                                              "allocation_rate", "allocation_stall", "proactive",
                                              "high_usage", "heuristics", "idle");
template <>
inline constexpr auto names_of<Operation> = words(
    "", "other", "collect_for_allocation", "collect_on_request", "collect_for_metadata", "heap_dump",
    "heap_inspection", "enable_biased_locking", "revoke_bias", "cleanup", "thread_dump", "find_deadlocks",
    "start_cycle", "initial_mark", "remark", "end_marking", "marking_pause", "mark_start", "mark_start_young",
    "mark_start_young_and_old", "mark_end", "mark_end_young", "mark_end_old", "relocate_start",
    "relocate_start_young", "relocate_start_old", "zgc_pause", "init_mark", "final_mark", "init_update_refs",
    "final_update_refs", "final_roots", "degenerated", "full");
template <>
inline constexpr auto names_of<PhaseKind> = words(
    "other", "mark_live", "compute_addresses", "adjust_pointers", "move_objects", "parallel_mark", "summary",
    "forward", "adjust_roots", "parallel_adjust", "parallel_compact", "post_compact", "prepare_compaction",
    "compact_heap", "reset_metadata", "epilog", "parallel_rescan", "serial_rescan", "grey_object_rescan",
    "root_rescan", "loader_rescan", "class_rescan", "weak_references", "class_unloading", "scrub_symbols",
    "scrub_strings", "scrub_tables", "finalize_marking", "pre_evacuate", "merge_heap_roots", "evacuate",
    "merge_optional_roots", "evacuate_optional", "post_evacuate", "rest_of_pause", "mark", "preclean",
    "abortable_preclean", "sweep", "reset", "clear_claimed_marks", "scan_root_regions", "mark_from_roots",
    "rebuild", "rebuild_and_scrub", "clear_bitmap", "free_regions", "cycle", "undo_cycle", "mark_continue",
    "mark_free", "process_references", "reset_relocation_set", "destroy_detached_pages",
    "select_relocation_set", "prepare_relocation_set", "remap_roots", "relocate", "collect_generation",
    "promote_all", "collect_roots", "scan_remembered_set", "mark_roots", "thread_roots", "weak_roots",
    "unload_classes", "strong_roots", "evacuation", "prepare_update_refs", "update_refs",
    "update_thread_roots", "final_roots", "reset_after_collect", "coalesce_and_fill", "uncommit",
    "clean_cards");
template <>
inline constexpr auto names_of<Pool> = words("heap", "young", "eden", "survivor", "old", "metaspace",
                                             "non_class_space", "class_space");
template <>
inline constexpr auto names_of<Ending> = words("", "normal", "heap_space", "gc_overhead_limit", "metaspace",
                                               "perm_gen");
template <>
inline constexpr auto names_of<Takeover> = words("", "failure", "interruption");
template <>
inline constexpr auto names_of<Cutoff> = words("", "time", "loops", "aborted");

constexpr bool is_marking(CollectionKind kind) {
  return kind >= CollectionKind::initial_mark && kind <= CollectionKind::cleanup;
}
constexpr bool is_of_openj9(CollectorKind collector) { return collector >= CollectorKind::gencon; }

// Which cycle of ZGC or Shenandoah something is part of.
struct CycleTag {
  Generation generation = Generation::unknown;
  bool major = false;  // of generational ZGC: the cycle also collects old
  bool unloads_classes = false;
  bool processes_references = false;  // up to JDK 15, where not every cycle of Shenandoah does
};

template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of<Enum>[index_of(value)];
}

}  // namespace gcsmith
