#include "validators/read/assembler.h"

#include <algorithm>

#include "emitters/hotspot_names.h"

namespace gcsmith {
namespace {

// No stop holds this many collections, so a log that piles them up has no safepoint lines.
constexpr std::size_t most_pending = 24;
// The last two may yet turn out to be one pause.
constexpr std::size_t still_open = 2;

constexpr auto native_image_causes = std::to_array<std::pair<std::string_view, Cause>>({
    {"Collect on allocation", Cause::allocation_failure},
    {"CollectOnAllocation", Cause::allocation_failure},
    {"java.lang.System.gc()", Cause::system_gc},
    {"Hinted GC", Cause::other},
    {"Hint", Cause::other},
});

}  // namespace

Assembler::Assembler(EventSink& sink, RecordObserver* observer, Provenance& provenance)
    : ledger(observer), sink_(sink), observer_(observer), provenance_(provenance) {
  stop_.collections.reserve(most_pending);
}

Cause Assembler::cause(std::string_view name) {
  const Cause named = cause_named(name);
  if (named != Cause::other) return named;
  for (const auto& [native_name, native] : native_image_causes) {
    if (name == native_name) return native;
  }
  if (!is_other_cause(name)) ledger.novelty(line, "cause", name);
  return named;
}

void Assembler::break_off(BreakKind kind) {
  finish();
  if (kind == BreakKind::other_jvm) has_collected_ = has_safepoints_ = false;
  jvm_ = clocks_.jvm();
  sink_.on(LogBreak{kind, jvm_, line});
  if (observer_ != nullptr) observer_->on_new_run();
}

void Assembler::switch_jvm(std::int64_t jvm) {
  close_other_events();
  if (exit_ || parked_.size() >= JvmClocks::most_merged) {
    finish();
  } else {
    parked_[jvm_] = std::exchange(stop_, {});
  }
  if (auto parked = parked_.extract(jvm)) stop_ = std::move(parked.mapped());
  stop_.collections.reserve(most_pending);
  jvm_ = jvm;
  sink_.on(LogBreak{BreakKind::other_jvm, jvm_, line});
  if (observer_ != nullptr) observer_->on_new_run();
}

void Assembler::follow(JvmClocks::Jump jump) {
  using enum JvmClocks::Jump;
  if (jump == clock_step) {
    ledger.note(line, "clock-step", "the date and the uptime part here");
    // It may as well be another JVM, whose ids must not add to collections that have no line to open them.
    const auto has_start = [](const Collection& pause) { return static_cast<bool>(pause.start); };
    if (!is_in_stop() && std::ranges::none_of(stop_.collections, has_start)) send_collections(0);
  } else if (jump == restart) {
    ledger.note(line, "restart", "another run begins");
    break_off(BreakKind::other_jvm);
  } else if (jump == splice) {
    ledger.damage(line, "time-order", "time goes back, and no restart explains it");
    break_off(BreakKind::gap);
  } else {
    if (!std::exchange(is_merged_, true)) ledger.note(line, "merged", "the lines of several JVMs are merged");
    switch_jvm(clocks_.jvm());
  }
}

// JDK 6 opens a stop with a line that has no stamp. It is of the JVM whose stamp comes next.
void Assembler::follow_stamp(JvmClocks::Jump jump) {
  const bool is_other_jvm = jump == JvmClocks::Jump::restart || jump == JvmClocks::Jump::return_to_another;
  if (!is_other_jvm || !is_in_stop() || stop_.start || !stop_.collections.empty()) {
    follow(jump);
    return;
  }
  const std::int64_t first_line = std::exchange(stop_.line, 0);
  const Time running = std::exchange(stop_.running, {});
  follow(jump);
  begin_stop().line = first_line;
  stop_.running = running;
}

void Assembler::finish_all() {
  finish();
  while (!parked_.empty()) {
    const std::int64_t left = jvm_;
    switch_jvm(parked_.begin()->first);
    parked_.erase(left);
    finish();
  }
}

JvmStart& Assembler::start() {
  if (!start_ || exit_) {
    if (has_collected_ && (!now.uptime || *now.uptime < clocks_.latest())) {
      clocks_.restart();
      follow(JvmClocks::Jump::restart);
    }
    finish();
    start_.emplace().line = line;
    if (observer_ != nullptr) observer_->on_new_run();
  }
  return *start_;
}

JvmExit& Assembler::exit() {
  if (!exit_) exit_.emplace().line = line;
  prints_exit_ = true;
  return *exit_;
}

// In a merged log, another JVM may have exited before.
JvmExit& Assembler::begin_exit() {
  if (exit_ && exit_->pools[Pool::metaspace].used) sink_.on(*std::exchange(exit_, std::nullopt));
  return exit();
}

Collection& Assembler::add_collection() {
  has_collected_ = true;
  close_other_events();
  if (stop_.collections.size() == most_pending) send_collections(still_open);
  Collection& collection = stop_.collections.emplace_back();
  collection.line = line;
  return collection;
}

Stop& Assembler::begin_stop() {
  if (exit_ && stop_.line > exit_->line) finish();
  if (is_in_stop()) {
    end_stop();
  } else {
    close_other_events();
    send_collections(0);
  }
  stop_.line = line;
  return stop_;
}

void Assembler::end_stop() {
  has_safepoints_ = true;
  close_other_events();
  if (!is_in_stop()) stop_.line = stop_.collections.empty() ? line : stop_.collections.front().line;
  sink_.on(stop_);
  stop_.collections.clear();
  stop_ = {.collections = std::move(stop_.collections)};
}

HeapSample& Assembler::sample(Pool pool) {
  const bool continues = sample_ && pool == Pool::metaspace && !sample_->pools[pool].used;
  if (!continues) {
    close_other_events();
    sample_ = HeapSample{.at = now, .line = line};
  }
  return *sample_;
}

ConcurrentWork& Assembler::add_work(Count cycle, PhaseKind kind, bool ends) {
  close_other_events();
  // Keeps events in order of time, where the pauses so far wait for no safepoint line.
  const auto is_over = [](const Collection& pause) {
    return pause.duration && (pause.pools[Pool::heap].after.used || pause.kind == CollectionKind::remark ||
                              pause.kind >= CollectionKind::mark_start);
  };
  const auto stands_alone = [](const Collection& pause) {
    return pause.duration && pause.kind >= CollectionKind::mark_start;
  };
  if (!has_safepoints_ && !is_in_stop() &&
      (std::ranges::all_of(stop_.collections, stands_alone) ||
       (!ends && std::ranges::all_of(stop_.collections, is_over))))
    send_collections(0);
  return work_.emplace(ConcurrentWork{.cycle = cycle, .kind = kind, .ends = ends, .at = now, .line = line});
}

void Assembler::send_other_events() {
  if (start_) provenance_.take(*start_);
  if (start_) sink_.on(*start_);
  if (sample_) sink_.on(*sample_);
  if (work_) sink_.on(*work_);
  work_.reset();
  start_.reset();
  sample_.reset();
}

void Assembler::send_collections(std::size_t keep) {
  std::vector<Collection>& pending = stop_.collections;
  std::size_t sent = 0;
  while (sent + keep < pending.size()) {
    lone_pause_.collections.clear();
    lone_pause_.line = pending[sent].line;
    do {
      lone_pause_.collections.push_back(std::move(pending[sent++]));
    } while (sent < pending.size() && pending[sent].nested);
    sink_.on(lone_pause_);
  }
  pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(sent));
}

void Assembler::finish() {
  close_other_events();
  if (!is_in_stop()) {
    send_collections(0);
  } else if (stop_.collections.empty()) {
    // The JVM exits at a safepoint that never ends.
    if (!exit_) exit_.emplace().line = stop_.line;
    exit_->running = stop_.running;
    if (!exit_->at) exit_->at = stop_.start;
    stop_ = {.collections = std::move(stop_.collections)};
  } else {
    end_stop();
  }
  if (exit_) sink_.on(*exit_);
  exit_.reset();
}

}  // namespace gcsmith
