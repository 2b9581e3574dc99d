#include "emitters/unified/outline.h"

#include <fmt/format.h>

#include "emitters/unified/step_patterns.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;

constexpr Releases wide_labels{13};
constexpr Releases reconsiders_soft_references{0, 17};
constexpr Releases words_skips_at_length{0, 16};
constexpr Releases has_two_decimals{21};
constexpr Releases lists_weak_roots{17};
constexpr std::size_t reference_indent = 4;  // which outline_time has in it

// With the number of entries that each has once the JVM has started.
constexpr auto weak_root_sets =
    std::to_array<std::pair<std::string_view, std::int64_t>>({{"VM Weak", 2},
                                                              {"ObjectSynchronizer Weak", 1},
                                                              {"JVMTI Tag Weak OopStorage", 0},
                                                              {"StringTable Weak", 12},
                                                              {"ResolvedMethodTable Weak", 0},
                                                              {"JNI Weak", 0},
                                                              {"StringDedup Table Weak", 0},
                                                              {"StringDedup Requests0 Weak", 0},
                                                              {"StringDedup Requests1 Weak", 0},
                                                              {"Weak JFR Old Object Samples", 0}});

// Which of soft, weak, final and phantom each phase works on.
constexpr std::array<std::pair<std::size_t, std::size_t>, 4> lists_of_phase{{{0, 1}, {0, 3}, {2, 3}, {3, 4}}};

bool has_work(std::size_t phase, const ReferenceWork& work) {
  const auto [first, end] = lists_of_phase.at(phase);
  // Only finalizers that became unreachable are kept alive.
  const ReferenceCounts& counts = phase == 2 ? work.cleared : work.met;
  return std::any_of(counts.begin() + first, counts.begin() + end,
                     [](std::int64_t count) { return count > 0; });
}

}  // namespace

unsigned phase_decimals(int jdk) { return has_two_decimals.has(jdk) ? 2 : 1; }

Outline::Outline(DecoratedText& log, int jdk, const Collection& pause)
    : log_(log),
      jdk_(jdk),
      decimals_(phase_decimals(jdk)),
      width_(wide_labels.has(jdk) ? 30 : 25),
      spread_(pause) {}

std::string_view Outline::padded(std::size_t indent, std::string_view label, std::size_t width) {
  label_.fill(' ');
  label.copy(label_.data() + indent, label_.size() - indent);
  return {label_.data(), indent + std::max(label.size(), width)};
}

void Outline::time(std::size_t indent, std::string_view label, double time, Channel channel) {
  const unsigned decimals = channel == Channel::phases_debug ? decimals_ : 1;
  log_.line_on(channel, outline_time, padded(indent - reference_indent, label, 0),
               Figure::Value{time, decimals});
}

void Outline::workers(std::size_t indent, std::string_view label, double mean, std::int64_t workers,
                      Channel channel) {
  constexpr double reach = 0.6;
  const Spread spread = spread_.around(mean, reach, workers);
  const auto figure = [this](double time) { return Figure::Value{time, decimals_, 4}; };
  log_.line_on(channel, outline_workers, padded(indent, label, width_), figure(spread.least), figure(mean),
               figure(spread.most), figure(spread.most - spread.least), figure(spread.sum), workers);
}

void Outline::count(std::size_t indent, std::string_view label, std::int64_t sum, std::int64_t workers) {
  using Value = Figure::Value;
  const Spread spread = spread_.of_count(sum, workers);
  log_.line_on(Channel::phases_debug, outline_workers, padded(indent, label, width_), Value{spread.least},
               Value{spread.mean, 1, 4}, Value{spread.most}, Value{spread.most - spread.least},
               Value{spread.sum}, workers);
}

void Outline::skipped(std::size_t indent, std::string_view label, Channel channel) {
  log_.line_on(channel, outline_skipped, padded(indent, label, width_));
}

void Outline::skipped_reference_phases(const ReferenceWork& work) {
  const bool has_four = reconsiders_soft_references.has(jdk_);
  for (std::size_t phase = has_four ? 0 : 1; phase < lists_of_phase.size(); ++phase) {
    if (has_work(phase, work)) continue;
    if (words_skips_at_length.has(jdk_)) {
      log_.line(early_phase_skipped, static_cast<std::int64_t>(phase) + 1);
    } else {
      log_.line(phase_skipped, has_four ? phase : phase + 3);
    }
  }
}

void Outline::reference_list(std::size_t indent, std::string_view kind, bool is_met, double time,
                             std::int64_t workers) {
  constexpr Channel channel = Channel::phases_ref_debug;
  const std::string label = fmt::format("{}{}", kind, kind == "Total" ? "" : "Ref");
  if (workers > 0) {
    is_met ? this->workers(indent, label + " (ms):", time, workers, channel)
           : skipped(indent, label + " (ms):", channel);
  } else if (is_met) {
    this->time(indent, label, time, channel);
  } else {
    log_.line_on(channel, outline_skipped, padded(indent, label + ":", 0));
  }
}

void Outline::references(std::size_t indent, const ReferenceWork& work, double time, std::int64_t workers) {
  if (!log_.shows(Channel::phases_ref_debug)) return;
  const bool has_four = reconsiders_soft_references.has(jdk_);
  if (indent == 0) log_.line(reference_phase, 0U, time);
  for (std::size_t phase = has_four ? 0 : 1; phase < lists_of_phase.size(); ++phase) {
    const bool is_met = has_work(phase, work);
    const double share = is_met ? time / 4 : 0;
    if (indent == 0) {
      log_.line(reference_phase, phase + 1, share);
    } else {
      this->time(indent + 2, reference_phases.at(phase + 1).substr(2), share, Channel::phases_ref_debug);
    }
    const auto [first, end] = lists_of_phase.at(phase);
    for (std::size_t kind = first; kind < end; ++kind)
      reference_list(indent + 4, reference_kinds.at(kind), is_met, share / static_cast<double>(end - first),
                     workers);
    if (phase == 1) reference_list(indent + 4, "Total", is_met, share, workers);
  }
  for (std::size_t kind = 0; kind < reference_kinds.size(); ++kind) {
    const std::int64_t met = work.met.at(kind);
    const std::int64_t alive = met - work.cleared.at(kind);
    if (has_four) {
      log_.line(reference_title, indent + 2, kind);
      log_.line(reference_count, indent + 4, false, met);
      log_.line(reference_count, indent + 4, true, alive);
    } else {
      log_.line(reference_counts, indent + 2, kind, met, alive, met - alive);
    }
  }
}

void Outline::weak_roots(std::size_t indent, double time) {
  if (!lists_weak_roots.has(jdk_) || !log_.shows(Channel::phases_debug)) return;
  for (const auto& [name, entries] : weak_root_sets) {
    workers(indent, name, entries > 0 ? time / 8 : 0, 1);
    count(indent + 2, "Dead", 0, 1);
    count(indent + 2, "Total", entries, 1);
  }
}

}  // namespace gcsmith
