#include "emitters/legacy/g1/breakdown.h"

#include "emitters/legacy/g1/patterns.h"
#include "emitters/worker_spread.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace legacy;

constexpr Releases has_later_lines{8};

double milliseconds(Duration time) { return seconds(time) * 1000; }

class Breakdown {
 public:
  Breakdown(TextBuffer& out, const Collection& pause) : out_(out), spread_(pause), workers_(*pause.workers) {}

  // Each worker starts a little late; all end together, but for the last few instructions.
  void print_workers(const Phase& phase, const Evacuation& parts, bool counts_attempts) {
    constexpr std::int64_t cards_in_a_buffer = 256;
    const double length = milliseconds(*phase.duration);
    const double began = milliseconds(*phase.start.uptime);
    const double roots = milliseconds(parts.roots);
    const double lateness = roots * 0.3;
    const double earliness = roots * 0.05;
    const Spread start = spread_.around(lateness, lateness, workers_);
    const double balancing = milliseconds(parts.ending) + roots * 0.4;

    out_.line(task_time, Task::parallel, phase.duration, workers_);
    print_moments(Moments::start, began, start);
    print_times(Share::roots, roots * 0.58, roots * 0.4);
    print_times(Share::update, milliseconds(parts.new_cards), milliseconds(parts.new_cards) / 2);
    print_counts(Tally::buffers, parts.new_card_count / cards_in_a_buffer + 1);
    print_times(Share::scan, milliseconds(parts.remembered_cards), milliseconds(parts.remembered_cards) / 2);
    print_times(Share::code_roots, roots * 0.02, roots * 0.02);
    print_times(Share::copy, milliseconds(parts.copying), balancing + milliseconds(parts.copying) * 0.01);
    print_times(Share::termination, milliseconds(parts.ending), milliseconds(parts.ending));
    if (counts_attempts)
      print_counts(Tally::attempts,
                   workers_ + static_cast<std::int64_t>(static_cast<double>((workers_ - 1) * (workers_ - 2)) *
                                                        spread_.uniform()));
    print_times(Share::other, roots * 0.05, roots * 0.03);
    const double total = length - lateness - earliness;
    print(Share::total, {total - (start.most - lateness), total, total + (lateness - start.least),
                         total * static_cast<double>(workers_)});
    print_moments(Moments::end, began + length - 2 * earliness,
                  spread_.around(earliness, earliness / 2, workers_));
  }

  void print_deduplication(double time) {
    out_.line(task_time, Task::strings, from_seconds(time / 1000), workers_);
    print_times(Share::queue, time * 0.05, time * 0.05);
    print_times(Share::table, time * 0.4, time * 0.3);
  }

 private:
  void print_moments(Moments which, double from, const Spread& spread) {
    if (workers_ == 1) {
      out_.line(worker_moment, which, from + spread.mean);
    } else {
      out_.line(worker_moments, which, from + spread.least, from + spread.mean, from + spread.most,
                spread.most - spread.least);
    }
  }

  void print(Share share, const Spread& spread) {
    if (workers_ == 1) {
      out_.line(worker_time, share, spread.mean);
    } else {
      out_.line(worker_times, share, spread.least, spread.mean, spread.most, spread.most - spread.least,
                spread.sum);
    }
  }
  void print_times(Share share, double mean, double reach) {
    print(share, spread_.around(mean, reach, workers_));
  }

  void print_counts(Tally tally, std::int64_t sum) {
    if (workers_ == 1) {
      out_.line(worker_count, tally, sum);
      return;
    }
    // Each worker makes at least one attempt to end.
    const std::int64_t each = tally == Tally::attempts ? 1 : 0;
    const Spread spread = spread_.of_count(sum - each * workers_, workers_);
    const auto least = static_cast<std::int64_t>(spread.least);
    const auto most = static_cast<std::int64_t>(spread.most);
    out_.line(worker_counts, tally, each + least, static_cast<double>(each) + spread.mean, each + most,
              most - least, sum);
  }

  TextBuffer& out_;
  WorkerSpread spread_;
  std::int64_t workers_;
};

}  // namespace

void print_breakdown(TextBuffer& out, const JvmSetup& setup, const Collection& pause,
                     const Evacuation& parts) {
  using enum Chore;
  const bool is_later = has_later_lines.has(setup.jdk);
  const Phase& evacuation = pause.phases.front();
  const double outside = milliseconds(*pause.duration - *evacuation.duration - parts.waiting);
  const double bookkeeping = outside - milliseconds(parts.references + parts.failure + parts.freeing);
  const double deduplicating = setup.g1.deduplicates ? bookkeeping * 0.2 : 0;
  Breakdown breakdown(out, pause);

  if (parts.waiting > Duration{}) out.line(chore_time, waiting, milliseconds(parts.waiting));
  breakdown.print_workers(evacuation, parts, is_later);
  out.line(chore_time, code_fixup, bookkeeping * 0.02);
  out.line(chore_time, is_later ? code_purge : code_migration, bookkeeping * 0.01);
  if (setup.g1.deduplicates) breakdown.print_deduplication(deduplicating);
  out.line(chore_time, clear_cards, bookkeeping * 0.25);
  out.line(chore_time, other, outside - bookkeeping * 0.28 - deduplicating);
  if (pause.evacuation_failed && is_later) out.line(chore_time, failure, milliseconds(parts.failure));
  out.line(chore_time, choose, bookkeeping * 0.01);
  out.line(chore_time, referring, milliseconds(parts.references) + bookkeeping * 0.2);
  out.line(chore_time, enqueue, bookkeeping * 0.01);
  if (is_later) {
    out.line(chore_time, redirty, bookkeeping * 0.2);
    out.line(chore_time, register_humongous, bookkeeping * (parts.humongous > 0 ? 0.04 : 0.02));
    out.line(chore_time, reclaim_humongous, bookkeeping * (parts.humongous_freed > 0 ? 0.04 : 0.01));
  }
  out.line(chore_time, free, milliseconds(parts.freeing));
}

}  // namespace gcsmith
