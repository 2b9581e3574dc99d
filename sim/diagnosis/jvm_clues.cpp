#include "sim/diagnosis/jvm_clues.h"

#include <algorithm>

#include "sim/flags/flag_values.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

CollectorKind collector_of(const Collection& pause) {
  using enum CollectionKind;
  switch (pause.kind) {
    case mark_start:
    case mark_end:
    case relocate_start: return CollectorKind::zgc;
    case init_mark:
    case final_mark:
    case degenerated: return CollectorKind::shenandoah;
    case initial_mark: return CollectorKind::cms;
    default: break;
  }
  if (pause.role != Role::unknown || pause.kind == cleanup || pause.regions.eden.after ||
      pause.cause == Cause::g1_compaction || pause.cause == Cause::g1_evacuation)
    return CollectorKind::g1;
  if (pause.tilt) return CollectorKind::gencon;
  // Nearly every ParNew runs with CMS.
  return pause.takeover != Takeover::none || pause.buffered ? CollectorKind::cms : CollectorKind::unknown;
}

Size size_flag(const JvmFacts& jvm, std::string_view name) {
  const std::optional<std::uint64_t> size = parse_java_size(jvm.flag(name));
  return size && *size > 0 ? Size{whole_bytes(static_cast<double>(*size))} : Size{};
}

void raise(Bytes& largest, Size size) { largest = std::max(largest, *size); }

}  // namespace

void learn(JvmFacts& jvm, const JvmStart& start) {
  for (const std::string_view option : split(start.flags, ' ')) jvm.flags.emplace_back(option);
  if (start.collector != CollectorKind::unknown) jvm.collector = start.collector;
  if (start.jdk)
    jvm.jdks.since = jvm.jdks.until = static_cast<int>(std::min<std::int64_t>(*start.jdk, newest_jdk));
  jvm.cpus = start.cpus;
  jvm.memory = start.memory;
  jvm.max_heap = *start.max_heap ? start.max_heap : size_flag(jvm, "MaxHeapSize");
  jvm.initial_heap = start.initial_heap ? start.initial_heap : size_flag(jvm, "InitialHeapSize");
  jvm.region = start.region_size ? start.region_size : size_flag(jvm, "G1HeapRegionSize");
}

void learn(JvmFacts& jvm, const Collection& pause) {
  if (jvm.collector == CollectorKind::unknown) jvm.collector = collector_of(pause);
  raise(jvm.largest_heap, pause.pools[Pool::heap].after.capacity);
  raise(jvm.largest_heap, pause.pools[Pool::heap].before.used);
  raise(jvm.largest_young, pause.pools[Pool::young].after.capacity);
  raise(jvm.largest_metaspace, pause.pools[Pool::metaspace].after.used);
  if (pause.tenuring.max_threshold) jvm.max_tenuring_threshold = pause.tenuring.max_threshold;
  jvm.has_generations |= pause.tag.generation != Generation::unknown;
}

void learn(JvmFacts& jvm, const ConcurrentWork& work) {
  const PoolChange& heap = work.pools[Pool::heap];
  if (jvm.collector == CollectorKind::unknown && work.kind == PhaseKind::cycle && heap.after.used)
    jvm.collector = CollectorKind::zgc;
  for (const Size size : {heap.after.capacity, heap.before.used, heap.after.used})
    raise(jvm.largest_heap, size);
  jvm.has_generations |= work.tag.generation != Generation::unknown;
}

}  // namespace gcsmith
