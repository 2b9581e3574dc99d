#include "emitters/unified/writer.h"

#include "emitters/unified/unified_writer.h"

namespace gcsmith {

std::unique_ptr<LogWriter> make_unified_writer(const UnifiedOptions& options, ByteSink& sink) {
  switch (options.collector) {
    case CollectorKind::g1: return make_unified_g1_writer(options, sink);
    case CollectorKind::zgc: return make_zgc_writer(options, sink);
    case CollectorKind::shenandoah: return make_shenandoah_writer(options, sink);
    default: return make_unified_generations_writer(options, sink);
  }
}

WantedNotes notes_for(const Channels& channels) {
  using enum Channel;
  const auto any_of = [&](auto... each) { return (channels[index_of(each)] || ...); };
  return {.decisions = any_of(ergo_debug, ergo_heap_debug, ergo_cset_debug, ergo_ihop_debug, ihop_debug,
                              humongous_debug),
          .regions = any_of(region_trace),
          .liveness = any_of(liveness_trace),
          .region_table = any_of(heap_region_trace),
          .free_set = any_of(ergo, free)};
}

}  // namespace gcsmith
