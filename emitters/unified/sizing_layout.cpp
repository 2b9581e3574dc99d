#include "emitters/unified/sizing_layout.h"

#include "emitters/sizing_patterns.h"

namespace gcsmith {
namespace {

using namespace sizing;

constexpr Channel channel = Channel::ergo_debug;

void print_step(DecoratedText& log, bool is_old, const SizingStep& step) {
  const SizingFunction function = is_old ? SizingFunction::old : SizingFunction::eden;
  const double cost = std::min(step.young_cost + step.full_cost, 1.0);
  if (step.wanted > step.limit) {
    is_old ? log.line_on(channel, old_limits, step.wanted, step.limit, step.current, step.maximum,
                         step.average_live)
           : log.line_on(channel, eden_limits, step.wanted, step.previous, step.limit, step.current,
                         step.maximum, step.average_live);
  }
  if (step.exceeded_time_limit)
    log.line_on(channel, sizing_time_limit, function, cost, *step.exceeded_time_limit);
  log.line_on(channel, unified_costs, function, step.young_cost, step.full_cost, is_old, 1 - cost,
              step.throughput_goal);
  log.line_on(channel, spaces, step.all_live, step.all_free);
  log.line_on(channel, choice, is_old, step.previous, is_old, step.chosen);
}

}  // namespace

void print_sizing_start(DecoratedText& log, const Internals& internals) {
  if (internals.sizing.adapted)
    log.line_on(channel, unified_starts, internals.sizing.copied, internals.after.collections);
}

void print_sizing_end(DecoratedText& log, const Internals& internals) {
  const SizingDecision& decision = internals.sizing;
  if (!decision.adapted || !log.shows(channel)) return;
  if (decision.eden) print_step(log, false, *decision.eden);
  if (decision.old) print_step(log, true, *decision.old);
  log.line_on(channel, sizing_stops, internals.after.collections);
}

}  // namespace gcsmith
