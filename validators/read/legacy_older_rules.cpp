// How LegacyReader reads the wordings that gcsmith does not write: those of older updates and of rare flags.

#include "emitters/hotspot_names.h"
#include "emitters/legacy/g1/patterns.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/shared_rules.h"

namespace gcsmith {
namespace {

using namespace legacy;
using Whole = SizesFrom<10>::Whole;

constexpr Pattern<", {} secs]", Seconds8> finer_pause_closes;
constexpr Pattern<"   [ {}->{}({})]", Whole, Whole, Whole> g1_heap_alone;
constexpr Pattern<"   [Eden: {}({})->{}({}) Survivors: {}->{} Heap: {}({})->{}({})]", Whole, Whole, Whole,
                  Whole, Whole, Whole, Whole, Whole, Whole, Whole>
    whole_spaces;
constexpr auto odd_units = words(" sec]", "]");
constexpr Pattern<"[GC concurrent-{}-end, {}{}", Word<g1_work_names>, Seconds7, Word<odd_units>>
    g1_work_ends_oddly;

// Each is closed as a pause is.
constexpr auto side_phases =
    words("Class Histogram (before full gc): ", "Class Histogram (after full gc): ",
          "Class Histogram (before full gc):", "Class Histogram (after full gc):", "Class Histogram: ",
          "Class Histogram:", "Class Histogram",
          "Heap Dump (before full gc): ", "Heap Dump (after full gc): ", "Heap Dump: ", "Heap Dump",
          "pre compact", "marking phase", "par mark", "reference processing", "summary phase", "adjust roots",
          "compaction phase", "drain task setup", "dense prefix task setup", "steal task setup",
          "par compact", "deferred updates", "post compact", "System Dictionary Unloading",
          "Parallel Unloading", "Deallocate Metadata", "GC aggregate-data");
constexpr Pattern<"[{}", Word<side_phases>> side_phase_opens;

// CMS with UseAdaptiveSizePolicy.
constexpr auto adaptive_names = words("ParNew", "CMS");
constexpr Pattern<"[AS{}{}", Word<adaptive_names, bool>, NotBefore<'-'>> adaptive_generation_opens;
constexpr Pattern<"{}[1 ASCMS-{}: {}K({}K)]", Blank, Word<marking_names, bool>, Kb, Kb>
    adaptive_old_occupancy;
constexpr Pattern<"[ASCMS-concurrent-{}-start]", Word<work_names>> adaptive_work_starts;
constexpr Pattern<"[ASCMS-concurrent-{}: {}/{} secs]", Word<work_names>, Uptime, Uptime> adaptive_work_ends;

// Some JVMs count their uptime from 1970.
constexpr Pattern<"{}: ", Decimal<3>> epoch_stamp;
constexpr double latest_epoch_s = 1e11;

// The times of G1's refinement threads, below their title.
constexpr Pattern<"    {}", Figure> first_thread_time;
constexpr Pattern<"{}", Figure> thread_time;

}  // namespace

void LegacyReader::add_older_rules() {
  grammar_.on<Fit::anywhere>(finer_pause_closes, [this](Time duration) { return close_bracket(duration); });
  grammar_.on<Fit::anywhere>(g1_heap_alone, [this](Size before, Size after, Size capacity) {
    if (is_at(Stage::awaits_times)) set_change(pause().pools[Pool::heap], before, after, capacity);
    return is_at(Stage::awaits_times);
  });
  grammar_.on<Fit::anywhere>(whole_spaces, [this](auto... sizes) { return set_g1_spaces({sizes...}); });
  grammar_.on<Fit::anywhere>(g1_work_ends_oddly, [this](std::size_t name, Time duration, auto) {
    events_.add_work(id_, g1_works.at(name), true).duration = duration;
    events_.now = {};
  });
  grammar_.on<Fit::before_more>(epoch_stamp, [this](double seconds) {
    if (seconds < static_cast<double>(Time::limit) / 1e9 || seconds > latest_epoch_s) return false;
    if (!events_.now.epoch_ms) events_.now.epoch_ms = std::llround(seconds * 1e3);
    return true;
  });
  grammar_.on<Fit::anywhere>(side_phase_opens, [this](auto) { open_side_phase(); });

  grammar_.on<Fit::anywhere>(adaptive_generation_opens,
                             [this](bool is_old, auto) { return open_generation(is_old, !is_old); });
  grammar_.on<Fit::before_more>(adaptive_old_occupancy,
                                [this](bool /*blank*/, bool is_remark, Size used, Size capacity) {
                                  return set_old_occupancy(is_remark, {used, capacity});
                                });
  grammar_.on<Fit::anywhere>(adaptive_work_starts, [this](std::size_t name) {
    events_.add_work(id_, phase_from(PhaseKind::mark, name), false);
  });
  grammar_.on<Fit::anywhere>(adaptive_work_ends, [this](std::size_t name, Time active, Time duration) {
    end_cms_work(name, active, duration);
  });

  grammar_.on<Fit::head>(first_thread_time, [this](const Figure::Value& time) {
    const bool is_one = is_g1_ && time.decimals == 2 && time.width > 0;
    if (is_one) thread_times_line_ = events_.line;
    return is_one;
  });
  grammar_.on<Fit::tail>(thread_time, [this](auto) { return thread_times_line_ == events_.line; });
}

}  // namespace gcsmith
