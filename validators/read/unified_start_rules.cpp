#include "validators/read/unified_start_rules.h"

#include "emitters/unified/start_patterns.h"

namespace gcsmith {

void add_start_rules(Grammar& grammar, Assembler& events) {
  using namespace unified;
  grammar.on(using_collector, [&events](std::size_t name) {
    JvmStart& start = events.start();
    start.collector = named_collectors.at(name);
    start.at = events.now;
  });
  grammar.on(heap_bounds, [&events](Size minimum, Size initial, Size maximum) {
    JvmStart& start = events.start();
    start.min_heap = minimum;
    start.initial_heap = initial;
    start.max_heap = maximum;
  });
  grammar.on(version, [&events](std::int64_t jdk, auto) { events.start().jdk = jdk; });
  grammar.on(cpus,
             [&events](std::int64_t /*total*/, std::int64_t available) { events.start().cpus = available; });
  grammar.on(memory, [&events](Size size) { events.start().memory = size; });
  grammar.on(min_capacity, [&events](Size size) { events.start().min_heap = size; });
  grammar.on(initial_capacity, [&events](Size size) { events.start().initial_heap = size; });
  grammar.on(max_capacity, [&events](Size size) { events.start().max_heap = size; });
  grammar.on<Fit::head>(heap_address,
                        [&events](Address, Size size, auto) { events.start().max_heap = size; });

  grammar.on_each([&events](Size size) { events.start().region_size = Size{*size}; }, region_size,
                  region_size_sentence);

  const auto marks_start = [&events](auto...) { events.start(); };
  // The report before an OutOfMemoryError in Metaspace repeats these.
  const auto may_mark_start = [&events](auto...) {
    if (events.is_starting()) events.start();
  };
  grammar.on<Fit::head>(klass_base, may_mark_start);
  grammar.on_each(may_mark_start, header_flags, klass_bits, klass_range, klass_ids, no_protection_zone);
  grammar.on<Fit::tail>(klass_base_range, no_event);
  grammar.on<Fit::tail>(oop_base, no_event);
  grammar.on<Fit::tail>(oop_shift, no_event);
  grammar.on<Fit::head>(thread_count, marks_start);
  grammar.on<Fit::tail>(thread_offset, no_event);
  const auto lines = [&](auto... patterns) { grammar.on_each(marks_start, patterns...); };
  lines(placing_heap, concurrent_workers, periodic_gc, periodic_interval, no_periodic_gc,
        periodic_gc_sentence, archive_regions);
  lines(card_size, large_pages, numa, compressed_oops, uncompressed_oops, alignments, pre_touch,
        parallel_workers, notice);
  lines(archive_mapped, archive_not_mapped, class_space_mapped);
  lines(fixed_heap_advice, pre_touch_advice, resizeable_heap, fixed_heap, using_tlabs, elastic_tlabs,
        decaying_tlabs, tlab_max, tlab_elasticity, tlab_decay);
}

}  // namespace gcsmith
