#pragma once

// What unified logging says while the JVM starts.

#include "emitters/unified/patterns.h"

namespace gcsmith::unified {

inline constexpr auto collector_names = words("Serial", "Parallel", "Epsilon", "Concurrent Mark Sweep", "G1",
                                              "The Z Garbage Collector", "Shenandoah");
inline constexpr std::array named_collectors{
    CollectorKind::serial, CollectorKind::parallel, CollectorKind::epsilon,   CollectorKind::cms,
    CollectorKind::g1,     CollectorKind::zgc,      CollectorKind::shenandoah};
inline constexpr auto switch_words = words("Disabled", "Enabled");
inline constexpr auto compression_modes =
    words("32-bit", "Zero based", "Non-zero disjoint base", "Non-zero based");
using IsEnabled = Word<switch_words, bool>;

inline constexpr auto thread_flags = words("Conc", "Parallel");
inline constexpr Message<Channel::gc_debug, "{}GCThreads: {}", Word<thread_flags, bool>, Number> thread_count;
inline constexpr Message<Channel::gc, "Using {}", Word<collector_names>> using_collector;
inline constexpr Message<Channel::heap_debug, "Minimum heap {}  Initial heap {}  Maximum heap {}",
                         ByteCount<>, ByteCount<>, ByteCount<>>
    heap_bounds;

// At info level in JDK 11, and at debug level later.
inline constexpr Pattern<"Heap address: {}, size: {} MB, Compressed Oops mode: {}", Pointer, Mb,
                         Word<compression_modes>>
    heap_address;
inline constexpr Message<Channel::coops_trace, "Trying to allocate at address {} heap of size {}", Pointer,
                         Hex>
    placing_heap;
inline constexpr Pattern<": {}", Pointer> oop_base;
inline constexpr Pattern<", Oop shift amount: {}", Number> oop_shift;

inline constexpr Message<Channel::init, "CardTable entry size: {}", Number> card_size;
inline constexpr Message<Channel::init, "Version: {}{}", Number, Rest> version;
inline constexpr Message<Channel::init, "CPUs: {} total, {} available", Number, Number> cpus;
inline constexpr Message<Channel::init, "Memory: {}", ProperSize> memory;
inline constexpr Message<Channel::init, "Large Page Support: {}", Rest> large_pages;
inline constexpr Message<Channel::init, "NUMA Support: {}", IsEnabled> numa;
inline constexpr Message<Channel::init, "Compressed Oops: Enabled ({})", Word<compression_modes>>
    compressed_oops;
inline constexpr Message<Channel::init, "Compressed Oops: Disabled"> uncompressed_oops;
inline constexpr Message<Channel::init, "Alignments: Space {}, Generation {}, Heap {}", ExactSize, ExactSize,
                         ExactSize>
    alignments;
inline constexpr Message<Channel::init, "Heap Min Capacity: {}", ExactSize> min_capacity;
inline constexpr Message<Channel::init, "Heap Initial Capacity: {}", ExactSize> initial_capacity;
inline constexpr Message<Channel::init, "Heap Max Capacity: {}", ExactSize> max_capacity;
inline constexpr Message<Channel::init, "Pre-touch: {}", IsEnabled> pre_touch;
inline constexpr Message<Channel::init, "Parallel Workers: {}", Number> parallel_workers;

inline constexpr Message<
    Channel::metaspace,
    "CDS archive(s) mapped at: [{}-{}-{}), size {}, SharedBaseAddress: {}, ArchiveRelocationMode: {}.",
    Pointer, Pointer, Pointer, ByteCount<>, Pointer, Number>
    archive_mapped;
inline constexpr Message<Channel::metaspace, "CDS archive(s) not mapped"> archive_not_mapped;
inline constexpr Message<Channel::metaspace, "Compressed class space mapped at: {}-{}, reserved size: {}",
                         Pointer, Pointer, ByteCount<>>
    class_space_mapped;
inline constexpr Pattern<"Narrow klass base: {}, Narrow klass shift: {}", Pointer, Number> klass_base;
inline constexpr Pattern<", Narrow klass range: {}", Hex> klass_base_range;
inline constexpr Message<Channel::metaspace, "UseCompressedClassPointers {}, UseCompactObjectHeaders {}",
                         Number, Number>
    header_flags;
inline constexpr Message<Channel::metaspace, "Narrow klass pointer bits {}, Max shift {}", Number, Number>
    klass_bits;
enum class KlassRange : std::uint8_t { encoding, klass, protection };
inline constexpr auto klass_ranges = words("Encoding Range: ", "Klass Range:    ", "Protection zone: ");
inline constexpr Message<Channel::metaspace, "{}[{} - {}), ({} bytes)", Word<klass_ranges, KlassRange>,
                         Pointer, Pointer, Number>
    klass_range;
inline constexpr Message<Channel::metaspace, "Klass ID Range:  [{} - {}) ({})", Number, Number, Number>
    klass_ids;
inline constexpr Message<Channel::metaspace, "No protection zone."> no_protection_zone;

// G1

inline constexpr Message<Channel::heap, "Heap region size: {}M", Mb> region_size_sentence;
inline constexpr Message<Channel::init, "Heap Region Size: {}", ExactSize> region_size;
inline constexpr Pattern<" offset {}", Number> thread_offset;
inline constexpr auto helper_names = words("Workers", "Refinement Workers");
inline constexpr Message<Channel::init, "Concurrent {}: {}", Word<helper_names, bool>, Number>
    concurrent_workers;
inline constexpr Message<Channel::init, "Periodic GC: {}", IsEnabled> periodic_gc;
inline constexpr Message<Channel::init, "Periodic GC Interval: {}ms", Number> periodic_interval;
inline constexpr Message<Channel::gc, "Periodic GC disabled"> no_periodic_gc;
inline constexpr Message<Channel::gc, "Periodic GC enabled with interval {} ms", Number> periodic_gc_sentence;
inline constexpr auto archive_kinds = words("closed", "open");
inline constexpr Message<Channel::cds, "Mark {} archive regions in map: [{}, {}]", Word<archive_kinds, bool>,
                         Pointer, Pointer>
    archive_regions;

// Epsilon. JDKs give the advice on different channels.

inline constexpr Pattern<"Consider setting -Xms equal to -Xmx to avoid resizing hiccups"> fixed_heap_advice;
inline constexpr Pattern<"Consider enabling -XX:+AlwaysPreTouch to avoid memory commit hiccups">
    pre_touch_advice;
inline constexpr Message<Channel::gc, "Resizeable heap; starting at {}M, max: {}M, step: {}M", Mb, Mb, Number>
    resizeable_heap;
inline constexpr Message<Channel::gc, "Non-resizeable heap; start/max: {}M", Mb> fixed_heap;
inline constexpr Message<Channel::gc, "Using TLAB allocation; max: {}K", Kb> using_tlabs;
inline constexpr Message<Channel::gc, "Elastic TLABs enabled; elasticity: {}x", Hundredths> elastic_tlabs;
inline constexpr Message<Channel::gc, "Elastic TLABs decay enabled; decay time: {}ms", Number> decaying_tlabs;
inline constexpr Message<Channel::init, "TLAB Size Max: {}", ExactSize> tlab_max;
inline constexpr Message<Channel::init, "TLAB Size Elasticity: {}x", Hundredths> tlab_elasticity;
inline constexpr Message<Channel::init, "TLAB Size Decay Time: {}ms", Number> tlab_decay;

// Warnings about flags are worded where the flags are read, and known here by how they begin.
inline constexpr auto notice_openings =
    words("-XX:+PrintGC", "-Xloggc is", "NewSize ", "MaxNewSize ", "Inconsistency between ",
          "-XX:NewSize and ", "No tag set matches ");
inline constexpr Pattern<"{}{}", Word<notice_openings>, Rest> notice;

}  // namespace gcsmith::unified
