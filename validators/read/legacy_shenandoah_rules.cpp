// How LegacyReader reads the Shenandoah of JDK 8. Its pauses and phases are in brackets, and the rest is
// worded as in unified logging.

#include "emitters/legacy/patterns.h"
#include "emitters/unified/shenandoah/patterns.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/shared_rules.h"

namespace gcsmith {
namespace {

using namespace field;
namespace sh = unified::sh;

constexpr Pattern<"[Pause {}{}{}", Word<sh::pause_titles>, sh::Tags, Word<sh::points>> pause_opens;
constexpr Pattern<"[Pause {}{}", Word<sh::early_pause_titles>, sh::Tags> early_pause_opens;
constexpr Pattern<"[{}{}", sh::PhaseTitle, sh::Tags> phase_opens;
constexpr Pattern<"[Concurrent traversal{}", sh::Tags> traversal_opens;
constexpr Pattern<" {}->{}({})", ProperSize, ProperSize, ProperSize> heap_change;
constexpr Pattern<", start]"> starts;
constexpr Pattern<", {} ms]", Millis> closes;
constexpr Pattern<", [Metaspace: {}K->{}K({}K)]", Kb, Kb, Kb> metaspace_change;
constexpr Pattern<"    "> indent;

}  // namespace

const char* LegacyReader::read_indented(const char* text) {
  if (grammar_.has_read_some() || !starts_with<4>(text, indent.prefix.data())) return nullptr;
  if (observer_ != nullptr) observer_->on_record(indent.record({}), std::nullopt);
  return grammar_.read_line(text + indent.prefix.size());
}

// With details, a bracket says "start" and another has the time. Without, one bracket is stamped at the
// start.
void LegacyReader::close_shenandoah_bracket(Time duration) {
  const ShenandoahBracket bracket = *std::exchange(shenandoah_bracket_, std::nullopt);
  if (bracket.kind == CollectionKind::unknown) {
    events_.now = bracket.at;
    ConcurrentWork& work = events_.add_work(id_, bracket.phase, static_cast<bool>(duration));
    work.tag = bracket.tag;
    work.duration = duration;
    work.pools[Pool::heap] = bracket.heap;
    return;
  }
  std::vector<Collection>& pending = events_.collections();
  const bool has_begun =
      duration && !pending.empty() && pending.back().kind == bracket.kind && !pending.back().duration;
  Collection& pause = has_begun ? pending.back() : events_.add_collection();
  pause.kind = bracket.kind;
  pause.tag = bracket.tag;
  pause.degeneration = bracket.degeneration;
  (has_begun ? pause.end : pause.start) = bracket.at;
  pause.duration = duration;
  pause.pools[Pool::heap] = bracket.heap;
}

void LegacyReader::add_shenandoah_rules() {
  const auto open = [this](ShenandoahBracket bracket) {
    bracket.at = events_.now;
    shenandoah_bracket_ = bracket;
    is_shenandoah_ = true;
    stage_ = Stage::closed;
  };
  grammar_.on<Fit::anywhere>(pause_opens, [open](std::size_t title, CycleTag tag, std::size_t point) {
    open({.kind = sh::pause_kind(title), .degeneration = sh::point_named(point), .tag = tag});
  });
  grammar_.on<Fit::anywhere>(
      early_pause_opens, [open](auto, CycleTag tag) { open({.kind = CollectionKind::other, .tag = tag}); });
  grammar_.on<Fit::anywhere>(phase_opens, [open](std::size_t title, CycleTag tag) {
    open({.phase = sh::phases.at(title).kind, .tag = tag});
  });
  grammar_.on<Fit::anywhere>(traversal_opens, [open](CycleTag tag) { open({.tag = tag}); });
  grammar_.on<Fit::before_more>(heap_change, [this](Size before, Size after, Size capacity) {
    if (shenandoah_bracket_) set_change(shenandoah_bracket_->heap, before, after, capacity);
    return shenandoah_bracket_.has_value();
  });
  const auto close = [this](auto... duration) {
    const bool is_open = shenandoah_bracket_.has_value();
    if (is_open) close_shenandoah_bracket(Time{duration...});
    return is_open;
  };
  grammar_.on_each<Fit::anywhere>(close, starts, closes);
  grammar_.on<Fit::at_end>(metaspace_change, [this](auto...) { return is_shenandoah_; });
  add_shenandoah_messages(grammar_, events_);
}

}  // namespace gcsmith
