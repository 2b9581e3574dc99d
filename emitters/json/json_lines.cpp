#include "emitters/json/json_lines.h"

namespace gcsmith {

JsonLines::Writer& JsonLines::keyed(std::string_view key) {
  for (const std::string_view outer : unopened_) {
    writer_.plain_key(outer);
    writer_.StartObject();
  }
  unopened_.clear();
  writer_.plain_key(key);
  return writer_;
}

void JsonLines::operator()(std::string_view key, std::string_view text) {
  if (text.empty()) return;
  keyed(key);
  string(text);
}

void JsonLines::operator()(std::string_view key, const Moment& moment) {
  object(key, [&] {
    (*this)("uptime_ns", moment.uptime);
    if (moment.epoch_ms) (*this)(moment.zone == unknown_zone ? "local_date" : "date", date_text(moment));
  });
}

void JsonLines::end_line() {
  constexpr std::size_t block = std::size_t{128} << 10U;
  writer_.EndObject();
  buffer_.Put('\n');
  if (buffer_.GetSize() >= block) flush();
}

void JsonLines::flush() {
  if (buffer_.GetSize() > 0) sink_.write({buffer_.GetString(), buffer_.GetSize()});
  buffer_.Clear();
}

}  // namespace gcsmith
