#include "emitters/legacy/diagnostics.h"

#include <bit>

#include "emitters/legacy/diagnostic_patterns.h"
#include "sim/cost_model.h"

namespace gcsmith {
namespace {

using namespace legacy;

// The time for one list of references, too short for the model to follow. An empty one takes microseconds.
Duration list_time(const Moment& moment, std::size_t list, std::int64_t count) {
  Random random(static_cast<std::uint64_t>((*moment.uptime).count()), Purpose::pauses, list);
  const double overhead = list == 0 ? 4000 : 1300;
  const double work = count > 0 ? reference_prices.at(list) * static_cast<double>(count) : 0;
  const double fixed = overhead * (1 + random.uniform());
  return from_nanoseconds(fixed + work * (0.4 + 0.2 * random.uniform()));
}

Moment moved_to(Moment moment, Duration uptime) {
  using std::chrono::floor;
  using std::chrono::milliseconds;
  moment.epoch_ms =
      *moment.epoch_ms + (floor<milliseconds>(uptime) - floor<milliseconds>(*moment.uptime)).count();
  moment.uptime = uptime;
  return moment;
}

void print_chunk_list(TextBuffer& out, bool is_small, const ChunkList& list) {
  using enum FreeListFigure;
  out.line(free_list_title, is_small);
  out.line(free_list_rule, is_small);
  out.line(free_list_figure, total, list.total / heap_word);
  out.line(free_list_figure, largest, list.largest / heap_word);
  out.line(free_list_figure, count, list.count);
  if (list.count > 0) out.line(free_list_figure, average, list.total / heap_word / list.count);
  if (is_small) return;
  // The tree is not balanced.
  const auto levels = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(list.count)));
  out.line(free_list_figure, height, std::min(list.count, levels * 3 / 2));
}

// The JVM keeps its averages as floats.
double as_float(double value) { return static_cast<float>(value); }

template <class P>
void print_eden_limits(TextBuffer& out, P pattern, const SizingStep& step) {
  if (step.wanted > step.limit)
    out.line(pattern, step.wanted, step.previous, step.limit, step.current, step.maximum, step.average_live);
}

template <class P>
void print_old_limits(TextBuffer& out, P pattern, const SizingStep& step) {
  if (step.wanted > step.limit)
    out.line(pattern, step.wanted, step.limit, step.current, step.maximum, step.average_live);
}

double gc_cost(const SizingStep& step) { return std::min(step.young_cost + step.full_cost, 1.0); }
Bytes live_space(const SizingStep& step) { return whole_bytes(as_float(as_double(step.all_live))); }

void put_costs(TextBuffer& out, SizingFunction function, const SizingStep& step) {
  out.put(sizing_costs, function, step.young_cost, step.full_cost, 1 - gc_cost(step), step.throughput_goal);
}

void print_step(TextBuffer& out, bool is_old, const SizingStep& step) {
  const SizingFunction function = is_old ? SizingFunction::old : SizingFunction::eden;
  is_old ? print_old_limits(out, old_limits, step) : print_eden_limits(out, eden_limits, step);
  if (step.exceeded_time_limit)
    out.line(sizing_time_limit, function, gc_cost(step), *step.exceeded_time_limit);
  put_costs(out, function, step);
  out.line(sizing_result, live_space(step), step.all_free, is_old, step.previous, is_old, step.chosen);
}

void print_steps_together(TextBuffer& out, const SizingStep& eden, const std::optional<SizingStep>& old) {
  if (old) print_old_limits(out, early_old_limits, *old);
  print_eden_limits(out, early_eden_limits, eden);
  if (eden.exceeded_time_limit) out.line(early_time_limit, gc_cost(eden), *eden.exceeded_time_limit);
  put_costs(out, SizingFunction::both, eden);
  const Bytes old_free = eden.all_free - eden.previous;
  out.line(early_sizing_result, live_space(old.value_or(eden)), eden.all_free, old_free, eden.previous,
           old ? old->chosen : old_free, eden.chosen);
}

}  // namespace

void print_references(StampedText& text, const Collection& collection, const ReferenceWork& work) {
  const Moment moment = moved_to(collection.start, work.at);
  for (std::size_t list = 0; list < work.cleared.size(); ++list) {
    text.stamp_inside(moment, collection.id);
    text.out.put(references, list, work.cleared[list], list_time(moment, list, work.cleared[list]));
  }
  text.stamp_inside(moment, collection.id);
  text.out.put(jni_references, list_time(moment, work.cleared.size(), 0) * 2);
}

void print_preclean_references(StampedText& text, const ConcurrentWork& preclean) {
  // They are printed with the end of the phase, so their stamps must not fall far behind the pauses in it.
  const Duration before = std::min<Duration>(*preclean.duration, std::chrono::milliseconds{100});
  const Moment start = moved_to(preclean.at, *preclean.at.uptime - before);
  for (std::size_t list = 0; list < reference_names.size(); ++list) {
    text.stamp_inside(start, preclean.cycle);
    text.out.put(preclean_references, list, list_time(start, list, 0));
  }
}

void print_failure_size(TextBuffer& out, const Collection& young, Bytes object) {
  constexpr std::int64_t most_shown = 32;
  const std::int64_t words = std::max<std::int64_t>(object / heap_word, 2);
  if (!young.workers) out.put(failure_size, true, words);
  // When memory has run out every worker fails, whereas one large object fails alone.
  const std::int64_t failing = std::min(*young.workers, object > kibibytes(16) ? 1 : most_shown);
  for (std::int64_t worker = 0; worker < failing; ++worker)
    out.put(failure_size_of_worker, true, worker, words);
}

void print_jni_deferral(TextBuffer& out, const Stop& stop) {
  if (stop.operation != Operation::collect_for_allocation || !stop.collections.empty()) return;
  out.put(time_stamp, stop.end.uptime);
  out.line(jni_defers_gc, "VM Thread", 1);
}

void print_jni_stall(TextBuffer& out, const Stop& stop) {
  if (stop.collections.empty() || stop.collections.front().cause != Cause::gc_locker) return;
  if (stop.stalled) {
    out.put(time_stamp, *stop.start.uptime - *stop.stalled);
    out.line(jni_stall, "main", 1);
  }
  out.put(time_stamp, stop.start.uptime);
  out.line(jni_exit, "Thread-0", 0);
}

void print_free_lists(TextBuffer& out, bool is_after, const FreeChunks& chunks, std::int64_t detail) {
  out.line(free_lists_title, is_after);
  print_chunk_list(out, false, chunks.large);
  if (detail < 2) return;
  print_chunk_list(out, true, chunks.small);
  // One less the sum of the squared shares of the chunks, which the largest all but makes up.
  const Bytes free = chunks.large.total + chunks.small.total;
  const double share = free ? ratio(chunks.large.largest, free) : 1;
  out.line(fragmentation, free / heap_word, 1 - share * share);
}

void print_large_block(TextBuffer& out, const HeapMap& map, bool with_proximity) {
  constexpr double proximity = 0.99;
  const Bytes below = align_down(map.old_space.capacity - map.free_chunks.large.largest, heap_word);
  const Address block = map.old_space.bottom + below.count;
  if (with_proximity) {
    out.line(large_block_proximity, block, 0,
             map.old_space.bottom + align_down(scaled(below, proximity), heap_word).count);
  } else {
    out.line(large_block, block);
  }
}

void print_sizing_start(TextBuffer& out, const Collection& pause, const Internals& internals,
                        bool has_perm_gen) {
  const SizingDecision& decision = internals.sizing;
  const auto print_averages = [&](auto pattern) {
    out.put(pattern, internals.after.from.used,
            internals.after.old_space.used - internals.before.old_space.used, decision.overflowed);
  };
  if (decision.copied) has_perm_gen ? print_averages(early_sizing_averages) : print_averages(sizing_averages);
  // Before JDK 8 it leaves the line open.
  if (decision.copied && !has_perm_gen) out.end_line();
  if (!decision.adapted) return;
  out.line(sizing_starts, pause.end.uptime, internals.after.collections);
  if (!decision.survivors) return;
  out.line(survivor_sizing, as_float(decision.survivors->padded_survived),
           as_float(decision.survivors->padded_promoted), 0.0, *pause.tenuring.threshold,
           pause.tenuring.desired_survivor);
}

void print_sizing_end(TextBuffer& out, const Internals& internals, bool has_perm_gen) {
  const SizingDecision& decision = internals.sizing;
  const HeapMap& after = internals.after;
  if (!decision.adapted) return;
  if (decision.eden && has_perm_gen) {
    print_steps_together(out, *decision.eden, decision.old);
  } else if (decision.eden) {
    print_step(out, false, *decision.eden);
    if (decision.old) print_step(out, true, *decision.old);
  }
  if (const Bytes before = internals.before.old_space.capacity;
      decision.old && before != after.old_space.capacity) {
    out.line(generation_resized, false, after.collections, before, after.old_space.capacity);
  }
  if (const auto& moved = decision.moved) {
    out.line(survivors_resized, after.collections, moved->from_before, moved->to_before, after.from.capacity,
             after.to.capacity);
  }
  out.line(sizing_stops, after.collections);
  if (const Bytes before = internals.before.metaspace.all.committed;
      has_perm_gen && before != after.metaspace.all.committed) {
    out.line(generation_resized, true, after.collections, before, after.metaspace.all.committed);
  }
}

}  // namespace gcsmith
