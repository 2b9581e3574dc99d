#include "scenarios/quantities.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <string>

#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct Unit {
  std::string_view spellings;
  double factor;
};

constexpr auto size_units = std::to_array<Unit>({{"b byte bytes", 1},
                                                 {"kb k kib", 0x1p10},
                                                 {"mb m mib", 0x1p20},
                                                 {"gb g gib", 0x1p30},
                                                 {"tb t tib", 0x1p40}});
constexpr auto time_units = std::to_array<Unit>({{"ns", 1e-9},
                                                 {"us µs μs", 1e-6},
                                                 {"ms", 1e-3},
                                                 {"s sec secs second seconds", 1},
                                                 {"m min mins minute minutes", 60},
                                                 {"h hr hour hours", 3600},
                                                 {"d day days", 86400},
                                                 {"w week weeks", 7 * 86400}});
constexpr std::string_view size_help = "a size such as 256B, 64KB, 1.5MB or 2GB";
constexpr std::string_view time_help = "a time such as 500us, 20ms, 10s, 5m, 2h or 7d";
constexpr double largest_size = 0x1p50;

[[noreturn]] void expected(std::string_view what, std::string_view text) {
  throw InputError("expected {}, not \"{}\"", what, text.substr(0, 80));
}

// Lower case and without blanks, the no-break ones included.
std::string compacted(std::string_view text) {
  std::string compact = lower_case(text);
  for (const std::string_view blank : {" ", "\t", "\u00a0", "\u202f"}) {
    for (auto at = compact.find(blank); at != std::string::npos; at = compact.find(blank, at)) {
      compact.erase(at, blank.size());
    }
  }
  return compact;
}

// Takes a number that is not negative from the front of `rest`.
std::optional<double> take_number(std::string_view& rest, std::string_view whole) {
  if (rest.starts_with('-')) throw InputError("\"{}\" must not be negative", whole);
  std::string digits(rest.substr(0, rest.find_first_not_of("0123456789.,_")));
  rest.remove_prefix(digits.size());
  std::erase(digits, '_');
  if (const auto comma = digits.find(','); comma != std::string::npos) {
    if (digits.size() - comma > 3 && digits.substr(0, comma) != "0") {
      throw InputError("the comma in \"{}\" could mark decimals or thousands; write a point, or no comma",
                       whole);
    }
    digits[comma] = '.';
  }
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::optional<double> factor_of(std::string_view unit, std::span<const Unit> units) {
  for (const Unit& known : units) {
    const auto spellings = split(known.spellings, ' ');
    if (std::ranges::find(spellings, unit) != spellings.end()) return known.factor;
  }
  return std::nullopt;
}

std::optional<double> size_in(std::string_view rest, std::string_view whole) {
  const auto number = take_number(rest, whole);
  const auto factor = factor_of(rest, size_units);
  if (!number || !factor) return std::nullopt;
  if (*number * *factor > largest_size) throw InputError("\"{}\" is above the limit of 1024TB", whole);
  return *number * *factor;
}

// Splits "AMOUNT/UNIT" and gives the seconds in the unit.
std::optional<double> take_period(std::string_view& rest) {
  const auto slash = rest.rfind('/');
  if (slash == std::string::npos) return std::nullopt;
  const auto period = factor_of(rest.substr(slash + 1), time_units);
  rest = rest.substr(0, slash);
  return period;
}

class DateReader {
 public:
  explicit DateReader(std::string_view text) : rest_(text) {}

  int digits(std::size_t least, std::size_t most) {
    const std::size_t count = std::min({rest_.find_first_not_of("0123456789"), rest_.size(), most});
    int value = 0;
    for (const char digit : rest_.substr(0, count)) value = value * 10 + (digit - '0');
    good_ &= count >= least;
    rest_.remove_prefix(count);
    return value;
  }
  bool take(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_[0]) != std::string::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }
  void need(std::string_view any_of) { good_ &= take(any_of); }

  Duration time_of_day() {
    const int hour = digits(1, 2);
    need(":");
    const int minute = digits(2, 2);
    const int second = take(":") ? digits(2, 2) : 0;
    good_ &= hour < 24 && minute < 60 && second < 60;
    Duration time = std::chrono::seconds{(hour * 60 + minute) * 60 + second};
    if (take(".,")) {
      for (Duration place = std::chrono::milliseconds{100}; next_is_digit(); place /= 10)
        time += place * digits(1, 1);
    }
    return time;
  }

  std::chrono::minutes offset() {
    take(" ");
    if (take("zZ") || rest_.empty()) return {};
    const int sign = rest_[0] == '-' ? -1 : 1;
    need("+-");
    const int hours = digits(2, 2);
    take(":");
    const int minutes = rest_.empty() ? 0 : digits(2, 2);
    good_ &= hours <= 18 && minutes < 60;
    return std::chrono::minutes{sign * (hours * 60 + minutes)};
  }

  [[nodiscard]] bool is_complete() const { return good_ && rest_.empty(); }

 private:
  [[nodiscard]] bool next_is_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  std::string_view rest_;
  bool good_ = true;
};

}  // namespace

Bytes parse_size(std::string_view text) {
  const auto size = size_in(compacted(text), text);
  if (!size) expected(size_help, text);
  return whole_bytes(*size + 0.5);
}

Duration parse_time(std::string_view text) {
  const std::string compact = compacted(text);
  if (compact == "0") return {};
  std::string_view rest = compact;
  double total = 0;
  do {  // 1h30m is a sum
    const auto number = take_number(rest, text);
    const std::string_view unit = rest.substr(0, rest.find_first_of("0123456789"));
    const auto factor = factor_of(unit, time_units);
    if (!number || !factor) expected(time_help, text);
    total += *number * *factor;
    rest.remove_prefix(unit.size());
  } while (!rest.empty());
  if (total > seconds(longest_run)) throw InputError("\"{}\" is above the limit of ten years", text);
  return from_seconds(total);
}

double parse_bytes_per_second(std::string_view text) {
  constexpr double fastest = 0x1p40;
  const std::string compact = compacted(text);
  std::string_view rest = compact;
  const auto period = take_period(rest);
  const auto size = size_in(rest, text);
  if (!period || !size) expected("a rate such as 150MB/s or 2GB/h", text);
  if (*size / *period > fastest) throw InputError("\"{}\" is above the limit of 1TB/s", text);
  return *size / *period;
}

double parse_count_per_second(std::string_view text) {
  const std::string compact = compacted(text);
  std::string_view rest = compact;
  const auto period = take_period(rest);
  const auto count = take_number(rest, text);
  if (!period || !count || !rest.empty()) expected("a count per time such as 50000/s", text);
  return *count / *period;
}

double parse_share(std::string_view text) { return parse_percentage(text, 100); }

double parse_percentage(std::string_view text, int most) {
  const std::string compact = compacted(text);
  std::string_view rest = compact;
  const auto percent = take_number(rest, text);
  if (!percent || rest != "%" || *percent > most) expected(fmt::format("a share from 0% to {}%", most), text);
  return *percent / 100;
}

Duration parse_time_of_day(std::string_view text) {
  const std::string compact = compacted(text);
  DateReader reader(compact);
  const Duration time = reader.time_of_day();
  if (!reader.is_complete()) expected("a time of day such as 14:00", text);
  return time;
}

ZonedDate parse_date(std::string_view text) {
  using namespace std::chrono;
  DateReader reader(text);
  const year in_year{reader.digits(4, 4)};
  reader.need("-");
  const month in_month{static_cast<unsigned>(reader.digits(1, 2))};
  reader.need("-");
  const year_month_day date = in_year / in_month / reader.digits(1, 2);
  const Duration time = reader.take("Tt ") ? reader.time_of_day() : Duration{};
  const minutes offset = reader.offset();
  if (!reader.is_complete() || !date.ok() || in_year < year{1990} || in_year > year{2200}) {
    expected("a date between 1990 and 2200, such as 2025-03-01T14:00:00+01:00", text);
  }
  return {sys_days{date} + floor<milliseconds>(time) - offset, offset};
}

std::chrono::minutes parse_zone(std::string_view text) {
  const std::string compact = compacted(text);
  DateReader reader(std::string_view(compact).substr(compact.starts_with("utc") ? 3 : 0));
  const std::chrono::minutes offset = reader.offset();
  if (!reader.is_complete()) expected("an offset from UTC such as +02:00", text);
  return offset;
}

When parse_when(std::string_view text) {
  constexpr std::string_view uptime = "uptime";
  const std::string compact = compacted(text);
  if (compact.starts_with(uptime)) return {When::Clock::uptime, parse_time(compact.substr(uptime.size()))};
  if (compact.ends_with('%')) return {When::Clock::share_of_run, {}, parse_share(text)};
  if (compact.find('-') == 4) return {When::Clock::date, parse_date(text).instant.time_since_epoch()};
  if (compact.find(':') != std::string::npos) return {When::Clock::time_of_day, parse_time_of_day(text)};
  return {When::Clock::application, parse_time(text)};
}

VmKind parse_vm(std::string_view text) {
  const auto& names = names_of<VmKind>;
  const auto* const name = std::ranges::find(names, lower_case(text));
  if (name == names.end()) throw InputError("expected hotspot, openj9 or openj9-2019, not '{}'", text);
  return static_cast<VmKind>(name - names.begin());
}

}  // namespace gcsmith
