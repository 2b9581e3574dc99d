#pragma once

// The kinds of thing that events tell of, and their names in the event format.

#include <array>
#include <cstdint>
#include <string_view>

namespace gcsmith {

enum class CollectorKind : std::uint8_t { unknown, serial, parallel, epsilon };
enum class CollectionKind : std::uint8_t { unknown, young, full };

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
};

enum class Pool : std::uint8_t { heap, young, eden, survivor, old, metaspace, non_class_space, class_space };

enum class Ending : std::uint8_t { unknown, normal, heap_space, gc_overhead_limit, metaspace };

template <class Enum>
inline constexpr std::array<std::string_view, 0> names_of{};

template <class... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

// An empty name marks the value that stands for "not shown".
template <>
inline constexpr auto names_of<CollectorKind> = words("", "serial", "parallel", "epsilon");
template <>
inline constexpr auto names_of<CollectionKind> = words("", "young", "full");
template <>
inline constexpr auto names_of<Cause> = words("", "other", "allocation_failure", "ergonomics", "system_gc",
                                              "metadata_threshold", "metadata_clear_soft_references",
                                              "gc_locker", "heap_dump", "heap_inspection",
                                              "diagnostic_command");
template <>
inline constexpr auto names_of<Operation> = words("", "other", "collect_for_allocation", "collect_on_request",
                                                  "collect_for_metadata", "heap_dump", "heap_inspection",
                                                  "enable_biased_locking", "revoke_bias", "cleanup",
                                                  "thread_dump", "find_deadlocks");
template <>
inline constexpr auto names_of<PhaseKind> = words("other", "mark_live", "compute_addresses",
                                                  "adjust_pointers", "move_objects", "parallel_mark",
                                                  "summary", "forward", "adjust_roots", "parallel_adjust",
                                                  "parallel_compact", "post_compact");
template <>
inline constexpr auto names_of<Pool> = words("heap", "young", "eden", "survivor", "old", "metaspace",
                                             "non_class_space", "class_space");
template <>
inline constexpr auto names_of<Ending> = words("", "normal", "heap_space", "gc_overhead_limit", "metaspace");

template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of<Enum>[index_of(value)];
}

}  // namespace gcsmith
