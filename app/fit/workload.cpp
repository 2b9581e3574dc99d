#include "app/fit/workload.h"

#include <fmt/format.h>

#include <cmath>

namespace gcsmith {
namespace {

std::string four_digits(double number) {
  const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(std::max(number, 1e-3)))), 0, 6);
  std::string text = fmt::format("{:.{}f}", number, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

}  // namespace

std::string time_text(double seconds) {
  return seconds < 10 ? four_digits(seconds * 1e3) + "ms" : four_digits(seconds) + "s";
}

std::string size_text(double bytes) {
  return bytes < 0x1p20 ? four_digits(bytes / 0x1p10) + "KB" : four_digits(bytes / 0x1p20) + "MB";
}

std::string Workload::toml() const {
  constexpr double least_rate = 8;
  constexpr double most_rate = 1e11;
  std::string text =
      fmt::format("description = \"Fitted to a GC log\"\nduration = \"{}\"\n", time_text(duration));
  std::vector<std::string_view> names;
  std::ranges::transform(unknowns, std::back_inserter(names), name_of<Unknown>);
  if (!names.empty()) text += fmt::format("unknown = [\"{}\"]\n", fmt::join(names, "\", \""));

  const auto around = [](double mean) {
    return fmt::format(R"({{ uniform = ["{}", "{}"] }})", time_text(mean / 3), time_text(mean * 5 / 3));
  };
  const auto exponential = [](double mean) {
    return fmt::format(R"({{ exponential = "{}" }})", time_text(mean));
  };
  const std::string large_size =
      fmt::format(R"({{ uniform = ["{}", "{}"] }})", size_text(as_double(jvm.region) * 0.6),
                  size_text(as_double(jvm.region) * 3));
  text += "\nallocation = [\n";
  double kept = 0;
  for (const Period& period : periods) {
    const auto add = [&](std::string_view name, double rate, std::string_view size,
                         const std::string& lifetime, bool ends) {
      if (rate < least_rate) return;
      text += fmt::format(R"(  {{ name = "{}", rate = "{}/s", size = {}, lifetime = {}{}{} }},)", name,
                          size_text(std::min(rate, most_rate)), size, lifetime,
                          period.from > 0 ? fmt::format(R"(, from = "{}")", time_text(period.from)) : "",
                          ends ? fmt::format(R"(, until = "{}")", time_text(period.to)) : "") +
              '\n';
    };
    const bool ends = &period != &periods.back();
    add("brief", period.brief, R"("256B")", exponential(brief_life), ends);
    add("medium", period.medium, R"("512B")", has_long_tail ? exponential(medium_life) : around(medium_life),
        ends);
    add("large", period.large, large_size, around(large_life), ends);
    add("kept", (period.kept - kept) / (period.to - period.from), R"("512B")", R"("forever")", ends);
    kept = std::max(kept, period.kept);
  }
  text += "]\n" + extras;
  text += fmt::format("\n[[slowdown]]\nname = \"host\"\ncpu_speed = \"{}%\"\n", four_digits(speed * 100));
  return text + fmt::format("\n[jvm]\n{}\ncpus = {}\nmemory = \"{}MB\"\nflags = \"{}\"\n",
                            jvm.vm == VmKind::hotspot ? fmt::format("jdk = {}", jvm.jdk)
                                                      : fmt::format("vm = \"{}\"", name_of(jvm.vm)),
                            jvm.cpus, jvm.memory / mebibytes(1), fmt::join(jvm.flags, " "));
}

}  // namespace gcsmith
