#include "emitters/records/dates.h"

#include "emitters/records/digits.h"
#include "sim/events.h"

namespace gcsmith {
namespace {

using namespace std::chrono;

// All but the seconds of a stamp rarely changes from one line to the next.
struct Minute {
  Date start = Date::max();
  minutes offset{};
  std::array<char, 48> text{};
};

constexpr std::size_t seconds_at = 17;
constexpr std::size_t offset_at = 23;

template <class Number>
char* put_part(char* out, Number number, unsigned count, char after) {
  out = put_digits(out, static_cast<std::uint64_t>(number), count);
  *out = after;
  return out + 1;
}

Minute minute_of(const ZonedDate& date) {
  Minute minute{floor<minutes>(date.instant), date.offset};
  const auto local = floor<minutes>(date.instant) + date.offset;
  const year_month_day day(floor<days>(local));
  const hh_mm_ss time(local - floor<days>(local));
  char* out = put_part(minute.text.data(), static_cast<int>(day.year()), 4, '-');
  out = put_part(out, static_cast<unsigned>(day.month()), 2, '-');
  out = put_part(out, static_cast<unsigned>(day.day()), 2, 'T');
  out = put_part(out, time.hours().count(), 2, ':');
  out = put_part(out, time.minutes().count(), 2, ':');
  out = put_part(out, 0, 2, '.');
  out = put_part(out, 0, 3, date.offset < 0min ? '-' : '+');
  const auto offset = abs(date.offset).count();
  put_digits(out, static_cast<std::uint64_t>(offset / 60 * 100 + offset % 60), 4);
  return minute;
}

int part_at(const char* text, unsigned count) {
  return static_cast<int>(gather_digits(load_eight(text), count));
}

// Whatever the text holds, only a valid stamp is written back the same.
Minute minute_in(const char* text) {
  const year_month_day day = year{part_at(text, 4)} / part_at(text + 5, 2) / part_at(text + 8, 2);
  if (!day.ok()) return {};
  const minutes offset{(text[offset_at] == '-' ? -1 : 1) *
                       (part_at(text + 24, 2) * 60 + part_at(text + 26, 2))};
  return minute_of(
      {sys_days{day} + hours{part_at(text + 11, 2)} + minutes{part_at(text + 14, 2)} - offset, offset});
}

bool shows(const Minute& minute, const char* text) {
  return std::memcmp(text, minute.text.data(), seconds_at) == 0 &&
         std::memcmp(text + offset_at, minute.text.data() + offset_at, date_stamp_length - offset_at) == 0;
}

}  // namespace

char* put_date(char* out, const ZonedDate& date) {
  thread_local constinit Minute minute;
  if (date.instant < minute.start || date.instant - minute.start >= 1min || date.offset != minute.offset) {
    minute = minute_of(date);
  }
  std::memcpy(out, minute.text.data(), 32);
  const auto milliseconds = static_cast<std::uint64_t>((date.instant - minute.start).count());
  const std::uint64_t digits = (spread_digits(milliseconds) | eight_zeros) >> 24U;
  std::memcpy(out + seconds_at, &digits, 2);
  const std::uint64_t fraction = digits >> 16U;
  std::memcpy(out + seconds_at + 3, &fraction, 3);
  return out + date_stamp_length;
}

bool take_date(const char*& text, ZonedDate& date) {
  thread_local constinit Minute minute;
  if (text[4] != '-' || text[seconds_at + 2] != '.') return false;
  if (!shows(minute, text)) {
    // What is made of a broken stamp may print like a whole one, so it must not be remembered.
    const Minute read = minute_in(text);
    if (!shows(read, text) || read.start == Date::max()) return false;
    minute = read;
  }
  const std::uint64_t digits = (load_eight(text + seconds_at) & 0xffff) | load_eight(text + seconds_at + 3)
                                                                              << 16U;
  if (leading_digits(digits) < 5 || text[seconds_at] > '5') return false;
  date = {minute.start + milliseconds{gather_digits(digits, 5)}, minute.offset};
  text += date_stamp_length;
  return true;
}

std::string rfc3339(const ZonedDate& date) {
  std::array<char, 32> stamp{};
  char* end = put_date(stamp.data(), date);
  std::copy_backward(end - 2, end, end + 1);
  end[-2] = ':';
  return {stamp.data(), end + 1};
}

std::string date_text(const Moment& moment) {
  return moment.zone == unknown_zone ? rfc3339({moment.date().instant}).substr(0, date_stamp_length - 5)
                                     : rfc3339(moment.date());
}

bool from_rfc3339(std::string_view text, ZonedDate& date) {
  if (text.size() != date_stamp_length + 1) return false;
  std::array<char, 48> stamp{};
  text.copy(stamp.data(), date_stamp_length - 2);
  text.copy(&stamp[date_stamp_length - 2], 2, date_stamp_length - 1);
  const char* position = stamp.data();
  return take_date(position, date);
}

}  // namespace gcsmith
