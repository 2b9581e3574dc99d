#include "emitters/unified/zgc/statistics.h"

#include <fmt/format.h>

namespace gcsmith {
namespace {

using namespace unified;
using z::Series;

double milliseconds(Time time) { return seconds(*time) * 1000; }
double megabytes(Bytes size) { return ratio(size, mebibytes(1)); }
Series after(Series first, std::size_t steps) { return static_cast<Series>(index_of(first) + steps); }

Series series_of(const ConcurrentWork& work) {
  switch (work.kind) {
    case PhaseKind::cycle: return work.tag.generation == Generation::young ? Series::minor : Series::major;
    case PhaseKind::mark: return Series::mark;
    case PhaseKind::promote_all: return Series::promote_all;
    case PhaseKind::collect_roots: return Series::collect_roots;
    case PhaseKind::collect_generation:
      return work.tag.major && work.tag.generation == Generation::young ? Series::young_in_major
                                                                        : Series::generation;
    default: return after(Series::mark_continue, index_from(PhaseKind::mark_continue, work.kind));
  }
}

}  // namespace

ZStatistics::ZStatistics(const JvmSetup& setup)
    : is_at_exit_only_(setup.z.is_generational && Releases{23}.has(setup.jdk)), series_(z::series_count) {
  const int name_width = Releases{0, 12}.has(setup.jdk) ? 40 : 41;
  for (const z::StatisticRow& row : z::statistic_rows(setup)) {
    if (!row.releases.has(setup.jdk)) continue;
    lines_.push_back(
        {&row,
         fmt::format(" {:>{}}: {:<{}} ", row.group, setup.z.is_generational ? 16 : 10, row.name, name_width),
         slot_of(row.series, row.group.starts_with("Old"))});
  }
}

void ZStatistics::add(const Stop& stop) {
  for (const Collection& pause : stop.collections) {
    const Series series =
        stop.operation == Operation::mark_start_young_and_old
            ? Series::major_mark_start
            : after(Series::mark_start, index_of(pause.kind) - index_of(CollectionKind::mark_start));
    add(series, pause.tag.generation == Generation::old, milliseconds(pause.duration));
  }
}

void ZStatistics::add(const ConcurrentWork& work) {
  if (work.ends) add(series_of(work), work.tag.generation == Generation::old, milliseconds(work.duration));
}

void ZStatistics::add(const Stall& stall) {
  count(after(Series::allocation_stalls, index_of(stall.kind)), 1);
  add(after(Series::allocation_stall_time, index_of(stall.kind)), false, milliseconds(stall.duration));
}

void ZStatistics::add(const zgc::Report& report) {
  std::size_t moment = 0;
  for (const zgc::Snapshot* at :
       {&report.mark_start, &report.mark_end, &report.relocate_start, &report.relocate_end})
    add(after(Series::used_before_mark, moment++), false, megabytes(at->used));
}

void ZStatistics::Ring::push(const Sample& sample, std::size_t index) {
  const Sample dropped = std::exchange(samples[index % samples.size()], sample);
  if (dropped.count == 0 || dropped.most < total.most) {
    total.count -= dropped.count;
    total.sum -= dropped.sum;
    total.add(sample);
    return;
  }
  total = {};
  for (const Sample& each : samples) total.add(each);
}

void ZStatistics::end_interval() {
  const std::size_t per_ring = Ring{}.samples.size();
  for (History& history : series_) {
    if (history.total.count + history.now.count == 0) continue;
    history.last = std::exchange(history.now, {});
    history.minutes.push(history.last, intervals_);
    history.gathering.add(history.last);
    history.total.add(history.last);
    if ((intervals_ + 1) % per_ring == 0)
      history.hours.push(std::exchange(history.gathering, {}), intervals_ / per_ring);
  }
  ++intervals_;
}

void ZStatistics::end_second(DecoratedText& log, const zgc::StatisticsDue& due) {
  constexpr std::int64_t jvm_threads = 9;
  if (due.is_last) {
    if (!is_at_exit_only_) return;
    if (seconds_ % 10 != 0 || seconds_ == 0) end_interval();
    print(log);
    return;
  }
  const Bytes allocated = due.allocated - std::exchange(allocated_, due.allocated);
  count(Series::allocation_rate, megabytes(allocated));
  count(Series::pages_taken, ratio(allocated, zgc::small_page));
  count(Series::threads, static_cast<double>(due.threads + jvm_threads));
  for (std::size_t index = index_of(Series::allocation_rate); index < in_this_second_.size(); ++index)
    add(static_cast<Series>(index), false, std::exchange(in_this_second_[index], 0));
  if (++seconds_ % 10 != 0) return;
  end_interval();
  if (!is_at_exit_only_) print(log);
}

void ZStatistics::print(DecoratedText& log) const {
  for (std::size_t line = 0; line + 1 < z::statistics_lines.size(); ++line)
    log.line(z::statistics_line, line);
  for (const Line& line : lines_) {
    const History& history = series_[line.slot];
    Sample hours = history.hours.total;
    hours.add(history.gathering);
    const bool is_time = line.row->unit == z::Unit::milliseconds;
    const auto figure = [&](double value, unsigned width) {
      value *= line.row->share;
      return field::Figure::Value{is_time ? value : std::floor(value), is_time ? 3U : 0U, width};
    };
    const auto mean = [&](const Sample& of) { return figure(of.count > 0 ? of.sum / of.count : 0, 9); };
    const auto most = [&](const Sample& of) { return figure(of.most, 0); };
    log.line(z::statistic, line.label, mean(history.last), most(history.last), mean(history.minutes.total),
             most(history.minutes.total), mean(hours), most(hours), mean(history.total), most(history.total),
             line.row->unit);
  }
  log.line(z::statistics_line, z::statistics_lines.size() - 1);
}

}  // namespace gcsmith
