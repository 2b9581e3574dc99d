#include "sim/quantity.h"

#include <fmt/core.h>

namespace gcsmith {

using namespace std::chrono_literals;

std::string in_words(Duration time) {
  const auto in_two_units = [&](Duration large, char large_unit, Duration small, char small_unit) {
    const std::int64_t rest = time % large / small;
    return fmt::format("{}{}", time / large, large_unit) +
           (rest > 0 ? fmt::format(" {}{}", rest, small_unit) : "");
  };
  if (time >= 48h) return in_two_units(24h, 'd', 1h, 'h');
  if (time >= 1h) return in_two_units(1h, 'h', 1min, 'm');
  if (time >= 2min) return in_two_units(1min, 'm', 1s, 's');
  if (time < 999ms && time > 0s) return fmt::format("{:.3g}ms", in_ms(time));
  return fmt::format("{:.4g}s", seconds(time));
}

std::string in_words(Bytes size) {
  double value = as_double(size);
  for (const std::string_view unit : {"B", "KB", "MB", "GB"}) {
    if (value < 1024) return fmt::format("{:.4g}{}", value, unit);
    value /= 1024;
  }
  return fmt::format("{:.4g}TB", value);
}

std::string in_words(Share share) {
  const double percent = share.of_one * 100;
  if (percent > 0 && percent < 0.01) return "<0.01%";
  return percent < 100 ? fmt::format("{:.3g}%", percent) : fmt::format("{:.0f}%", percent);
}

std::string in_words(std::int64_t count) { return std::to_string(count); }

}  // namespace gcsmith
