// How LegacyReader reads a pause that someone has cut out of a log, or has put footnote marks into.

#include "emitters/legacy/patterns.h"
#include "validators/read/legacy_reader.h"

namespace gcsmith {
namespace {

using namespace field;

constexpr Pattern<", {} secs{}]", Seconds7, Number> marked_pause_closes;
constexpr Pattern<"{}[1 CMS-{}: {}K({}K){}]", Blank, Word<legacy::marking_names, bool>, Kb, Kb, Number>
    marked_old_occupancy;
// Taking a mark out again has cost these a digit and a parenthesis.
constexpr Pattern<"{}: {}", TimeIn<2, 10'000'000, Precision::ms10>, Before<'['>> short_time_stamp;
constexpr Pattern<"(CMS Initial Mark{}", Before<'['>> unclosed_cause;

}  // namespace

// Only the first pause of a log can have lost its opening in this way.
void LegacyReader::open_headless_pause(bool is_full) {
  if (!events_.is_starting()) return;
  events_.ledger.damage(events_.line, "cut", "the log begins inside a pause");
  events_.now = {};
  open_pause(is_full);
  is_headless_ = true;
}

void LegacyReader::add_excerpt_rules() {
  const auto unless_refused = [this](bool is_read) {
    if (is_read) events_.ledger.damage(events_.line, "pasted", "footnote marks were put into the line");
    return is_read;
  };
  grammar_.on<Fit::before_more>(short_time_stamp, [this](Time uptime, auto) { events_.now.uptime = uptime; });
  grammar_.on<Fit::middle>(unclosed_cause, [=, this](auto) {
    if (is_at(Stage::opened)) pause().cause = Cause::cms_initial_mark;
    return unless_refused(is_at(Stage::opened));
  });
  grammar_.on<Fit::tail>(marked_pause_closes,
                         [=, this](Time duration, auto) { return unless_refused(close_bracket(duration)); });
  grammar_.on<Fit::middle>(marked_old_occupancy,
                           [=, this](auto, bool is_remark, Size used, Size capacity, auto) {
                             return unless_refused(set_old_occupancy(is_remark, {used, capacity}));
                           });
}

}  // namespace gcsmith
