#include "emitters/unified/shenandoah/timings.h"

#include <bit>

#include "emitters/heap_printout.h"

namespace gcsmith {
namespace {

using namespace unified;

constexpr unsigned bucket_shift = 48;
constexpr double shortest = 1.0 / 16;
constexpr std::uint64_t first_bucket = std::bit_cast<std::uint64_t>(shortest) >> bucket_shift;

double microseconds(Duration time) { return seconds(time) * 1e6; }
sh::Timed after(sh::Timed first, std::size_t steps) {
  return static_cast<sh::Timed>(index_of(first) + steps);
}

}  // namespace

void ShenandoahTimings::Distribution::add(double time) {
  const std::size_t bucket =
      (std::bit_cast<std::uint64_t>(std::max(time, shortest)) >> bucket_shift) - first_bucket;
  if (bucket >= buckets.size()) buckets.resize(bucket + 1);
  ++buckets[bucket];
  ++count;
  sum += time;
  most = std::max(most, time);
}

double ShenandoahTimings::Distribution::quantile(double rank) const {
  const double wanted = std::max(std::floor(rank * count), 1.0);
  std::size_t bucket = 0;
  for (double seen = buckets[0]; seen < wanted;) seen += buckets[++bucket];
  return std::bit_cast<double>((bucket + first_bucket) << bucket_shift);
}

ShenandoahTimings::ShenandoahTimings(const JvmSetup& setup, std::uint64_t seed)
    : setup_(setup), random_(seed, Purpose::statistics) {
  for (const sh::TimingRow& row : sh::timing_rows()) {
    if (!row.releases.has(setup.jdk)) continue;
    Stage& stage =
        stages_.emplace_back(Stage{&row, {std::string(row.name)}, {std::string(row.prefix) + "<total>"}});
    if (row.roots.empty()) continue;
    for (const sh::RootKind& kind : sh::root_kinds)
      stage.roots.push_back({std::string(row.prefix).append(kind.name)});
  }
}

void ShenandoahTimings::add(const Stop& stop) {
  for (const Collection& pause : stop.collections) {
    const std::size_t title = sh::pause_title(pause.kind);
    time_of(after(Timed::init_mark, title)) += microseconds(*pause.duration) + 3;
    time_of(after(Timed::gross_init_mark, title)) += microseconds(*stop.total) + 25;
    if (pause.kind == CollectionKind::init_mark && pause.tag.generation == Generation::young)
      time_of(Timed::young_init_mark) = microseconds(*pause.duration);
    has_degenerated_anew_ = pause.degeneration == Degeneration::outside_cycle;
    for (const Phase& phase : pause.phases) {
      if (phase.kind != PhaseKind::epilog)
        time_of(after(Timed::full_marking, index_from(PhaseKind::mark_live, phase.kind))) =
            microseconds(*phase.duration);
    }
  }
}

void ShenandoahTimings::add(std::size_t phase_title, Duration time) {
  Timed timed = after(Timed::reset_after_collect, phase_title);
  if (timed == Timed::early_cleanup && time_of(Timed::final_update_refs) > 0) timed = Timed::last_cleanup;
  time_of(timed) += microseconds(time) + 3;
}

void ShenandoahTimings::begin_line(DecoratedText& log, Line& line, double time) {
  line.times.add(time);
  log.begin(sh::timing, line.name, std::lrint(time));
}

void ShenandoahTimings::print_workers(DecoratedText& log, double time, std::int64_t workers) const {
  // One line must hold them all.
  constexpr std::int64_t most_listed = 256;
  TextBuffer& out = log.out();
  out.put(sh::workers_follow);
  double left = time;
  for (std::int64_t worker = 0; worker < std::min(setup_.gc_threads, most_listed); ++worker) {
    if (worker >= workers) {
      out.put(sh::idle_worker);
      continue;
    }
    const double share = worker + 1 == workers
                             ? left
                             : left / static_cast<double>(workers - worker) * (worker % 2 == 0 ? 1.1 : 0.92);
    out.put(sh::worker, std::lrint(share));
    left -= share;
  }
}

void ShenandoahTimings::print_stage(DecoratedText& log, Stage& stage, double time, bool unloads_classes) {
  const sh::TimingRow& row = *stage.row;
  TextBuffer& out = log.out();
  begin_line(log, stage.own, time);
  if (row.roots.empty()) {
    if (row.oddity == sh::Oddity::bare_parallelism) out.put(sh::parallelism, 0.01);
    if (row.oddity == sh::Oddity::no_workers && sh::is_late.has(setup_.jdk)) print_workers(log, 0, 0);
    out.end_line();
    return;
  }
  const bool is_stopped = row.timed < Timed::reset_after_collect || row.timed > Timed::last_cleanup;
  const std::int64_t workers = is_stopped ? setup_.gc_threads : setup_.concurrent_threads;
  const std::string_view letters =
      unloads_classes || row.roots_without_unloading.empty() ? row.roots : row.roots_without_unloading;
  std::array<double, sh::root_kinds.size()> times{};
  double total = 0;
  for (std::size_t kind = 0; kind < times.size(); ++kind) {
    const sh::RootKind& root = sh::root_kinds[kind];
    if (letters.find(root.letter) == std::string_view::npos) continue;
    const double busy = root.share > 0.5 ? static_cast<double>(workers) * (0.97 + 0.03 * random_.uniform())
                                         : 0.5 + 0.6 * random_.uniform();
    total += times[kind] = time * root.share * busy;
  }
  out.line(sh::parallelism, total / time);
  begin_line(log, stage.total, total);
  out.end_line();
  for (std::size_t kind = 0; kind < times.size(); ++kind) {
    if (times[kind] == 0) continue;
    begin_line(log, stage.roots[kind], times[kind]);
    print_workers(log, times[kind], workers);
    out.end_line();
  }
}

void ShenandoahTimings::print_pacing(DecoratedText& log, Duration now, const shenandoah::CycleEnd& end) {
  constexpr std::int64_t jvm_threads = 9;
  constexpr std::int64_t most_listed = 200;
  const double period = std::max(seconds(now - std::exchange(last_cycle_, now)) * 1000, 1e-3);
  const double each = seconds(end.paced) * 1000;
  const auto print = [&](double time, std::string_view name) {
    log.line(sh::paced, std::lrint(time), std::lrint(period), field::Figure::Value{100 * time / period, 1, 5},
             name);
  };
  print_prose(log, sh::pacing_preface);
  const std::int64_t paced = each > 0 ? std::min(end.threads, most_listed) : 0;
  for (std::int64_t thread = 0; thread < paced; ++thread) print(each, thread_name(thread, end.threads));
  const double all = each * static_cast<double>(paced);
  print(all, "<total>");
  print(all / static_cast<double>(end.threads + jvm_threads), "<average total>");
  if (paced > 0) print(each, "<average non-zero>");
  print_prose(log, sh::blank);
}

void ShenandoahTimings::print_cycle(DecoratedText& log, const gcsmith::Note& note,
                                    const shenandoah::CycleEnd& end) {
  time_of(has_degenerated_anew_ ? Timed::new_marking : Timed::resumed_marking) = time_of(Timed::any_marking) =
      microseconds(end.marking);
  time_of(Timed::stopped_evacuation) = microseconds(end.evacuating);
  time_of(Timed::stopped_updating) = microseconds(end.updating);
  time_of(Timed::pacing) = microseconds(end.paced) * static_cast<double>(end.threads);
  print_prose(log, sh::cycle_preface);
  for (Stage& stage : stages_) {
    const sh::TimingRow& row = *stage.row;
    if (const double whole = time_of(row.timed); whole > 0)
      print_stage(log, stage, whole * row.share * (row.share < 0.9 ? 0.7 + 0.3 * random_.uniform() : 1),
                  note.tag.unloads_classes);
  }
  times_ = {};
  if (setup_.shenandoah.is_generational) {
    print_prose(log, sh::ages_preface);
    Tenuring copied;
    for (std::size_t age = 0; age < copied.ages.size(); ++age)
      copied.ages[age] = end.census[age] ? Size{end.census[age]} : Size{};
    print_ages(log.out(), copied, [&log] { log.begin_line(Channel::stats); });
    print_prose(log, sh::blank);
  }
  if (setup_.shenandoah.first_pacing) print_pacing(log, *note.at.uptime, end);
}

void ShenandoahTimings::print_run(DecoratedText& log) const {
  const auto print = [&](const Line& line) {
    const Distribution& times = line.times;
    if (times.count == 0) return;
    const auto level = [&](double rank) { return std::lrint(times.quantile(rank)); };
    log.line(sh::summed_timing, line.name, field::Figure::Value{times.sum / 1e6, 3, 8},
             std::lrint(times.sum / times.count), std::lrint(times.count), level(0), level(0.25), level(0.5),
             level(0.75), std::lrint(times.most));
  };
  print_prose(log, sh::run_preface);
  for (const Stage& stage : stages_) {
    print(stage.own);
    print(stage.total);
    std::ranges::for_each(stage.roots, print);
  }
}

}  // namespace gcsmith
