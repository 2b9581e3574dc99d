#include "emitters/unified/decorated_text.h"

#include "sim/random.h"

namespace gcsmith {

using namespace std::chrono_literals;

ProcessIdentity::ProcessIdentity(std::uint64_t seed) {
  Random random(seed, Purpose::process);
  pid = 1000 + random.below(60'000);
  host_uptime = 1h + from_seconds(random.uniform() * seconds(24h * 40));
}

DecoratedText::DecoratedText(TextBuffer& out, Channels channels, Decorators decorators,
                             const ProcessIdentity& process)
    : out_(out),
      channels_(channels),
      process_(process),
      shows_nanoseconds_(decorators[index_of(Decorator::time_nanos)] ||
                         decorators[index_of(Decorator::uptime_nanos)]) {
  for (std::size_t index = 0; index < decorator_count; ++index) {
    const auto decorator = static_cast<Decorator>(index);
    if (decorators[index])
      (decorator < Decorator::level ? clock_columns_ : label_columns_).push_back({decorator});
  }
  for (auto& label : labels_) label.length = stale;
}

void DecoratedText::set_writer(Writer writer) {
  if (writer != writer_) clocks_until_ = {};
  writer_ = writer;
}

Field DecoratedText::reading_of(Decorator decorator) const {
  constexpr std::array<std::int64_t, 3> thread_offsets{1, 4, 3};  // by Writer
  using field::Number;
  const Duration uptime = *moment_.uptime;
  switch (decorator) {
    case Decorator::time: return field::DateStamp::encode(moment_.date());
    case Decorator::utc_time: return field::DateStamp::encode({moment_.date().instant});
    case Decorator::uptime: return field::Uptime::encode(uptime);
    case Decorator::time_millis: return Number::encode(*moment_.epoch_ms);
    case Decorator::uptime_millis: return Number::encode(uptime / 1ms);
    case Decorator::time_nanos: return Number::encode((process_.host_uptime + uptime).count());
    case Decorator::uptime_nanos: return Number::encode(uptime.count());
    case Decorator::pid: return Number::encode(process_.pid);
    case Decorator::tid: return Number::encode(process_.pid + thread_offsets[index_of(writer_)]);
    default: return field::FreeText::encode(process_.hostname);
  }
}

void DecoratedText::print_clocks() {
  char* end = clocks_.text.data();
  for (Column& column : clock_columns_) {
    column.field = reading_of(column.decorator);
    end = print_column(end, column);
  }
  clocks_.fill(end);
  // Uptime is rounded to the millisecond and the other clocks are cut to it, so one changes every half.
  const Duration uptime = *moment_.uptime;
  clocks_from_ = shows_nanoseconds_ ? uptime : uptime - uptime % 500us;
  clocks_until_ = clocks_from_ + (shows_nanoseconds_ ? 1ns : 500us);
}

void DecoratedText::print_label(Channel channel) {
  const ChannelName& name = channel_names[index_of(channel)];
  Prefix<64>& label = labels_[index_of(channel)];
  char* end = label.text.data();
  for (Column& column : label_columns_) {
    const std::size_t width = column.width;
    column.field =
        field::FreeText::encode(column.decorator == Decorator::level ? name_of(name.level) : name.tags);
    end = print_column(end, column);
    if (column.width == width) continue;
    for (auto& other : labels_) other.length = stale;
  }
  if (!clock_columns_.empty() || !label_columns_.empty()) *end++ = ' ';
  label.fill(end);
}

}  // namespace gcsmith
