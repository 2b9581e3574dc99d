#include "emitters/pause_table.h"

#include <fmt/compile.h>

namespace gcsmith {
namespace {

constexpr std::string_view header =
    "run,line,id,date,uptime_s,kind,role,cause,full,duration_ms,user_ms,system_ms,real_ms,heap_before,heap_"
    "after,heap_capacity,"
    "young_before,young_after,young_capacity,old_before,old_after,old_capacity,metaspace_before,metaspace_"
    "after,metaspace_capacity\n";

template <class T>
void add_cell(fmt::memory_buffer& row, Measured<T> value) {
  row.push_back(',');
  if (value) row.append(std::string_view(fmt::format_int(Measured<T>::raw(*value)).c_str()));
}

void add_cell(fmt::memory_buffer& row, std::string_view text) {
  row.push_back(',');
  row.append(text);
}

void add_time(fmt::memory_buffer& row, Time time, double unit) {
  row.push_back(',');
  if (!time) return;
  const double number = static_cast<double>((*time).count()) / unit;
  // The shortest form of a small number has an exponent.
  if (number > 0 && number < 1e-4) {
    fmt::format_to(std::back_inserter(row), "{:.9f}", number);
  } else {
    fmt::format_to(std::back_inserter(row), FMT_COMPILE("{}"), number);
  }
}

// A log may stamp only the end.
Moment start_of(const Collection& pause) {
  if (pause.start) return pause.start;
  Moment start = pause.end;
  if (start.uptime) start.uptime = std::max(*start.uptime - *pause.duration, Duration{});
  if (start.epoch_ms) start.epoch_ms = *start.epoch_ms - *pause.duration / std::chrono::milliseconds{1};
  return start;
}

}  // namespace

PauseTable::PauseTable(ByteSink& sink) : sink_(sink) { rows_.append(header); }

void PauseTable::add_row(const Collection& pause, bool is_full) {
  rows_.append(std::string_view(fmt::format_int(run_).c_str()));
  add_cell(rows_, Count{pause.line});
  add_cell(rows_, pause.id);
  const Moment start = start_of(pause);
  add_cell(rows_, start.epoch_ms ? date_text(start) : "");
  add_time(rows_, start.uptime, 1e9);
  for (const std::string_view name : {name_of(pause.kind), name_of(pause.role), name_of(pause.cause),
                                      std::string_view(is_full ? "1" : "0")})
    add_cell(rows_, name);
  for (const Time time : {pause.duration, pause.cpu.user, pause.cpu.system, pause.cpu.real})
    add_time(rows_, time, 1e6);
  for (const Pool pool : {Pool::heap, Pool::young, Pool::old, Pool::metaspace}) {
    const PoolChange& change = pause.pools[pool];
    for (const Size size : {change.before.used, change.after.used, change.after.capacity})
      add_cell(rows_, size);
  }
  rows_.push_back('\n');
}

void PauseTable::on(const Stop& stop) {
  constexpr std::size_t block = std::size_t{128} << 10U;
  for (auto pause = stop.collections.begin(); pause != stop.collections.end();) {
    const auto next =
        std::find_if(pause + 1, stop.collections.end(), [](const Collection& each) { return !each.nested; });
    if (pause->duration && !pause->nested)
      add_row(*pause, std::any_of(pause, next,
                                  [](const Collection& each) { return each.kind == CollectionKind::full; }));
    pause = next;
  }
  if (rows_.size() >= block) flush();
}

void PauseTable::flush() {
  sink_.write({rows_.data(), rows_.size()});
  rows_.clear();
}

}  // namespace gcsmith
