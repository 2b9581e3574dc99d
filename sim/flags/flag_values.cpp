#include "sim/flags/flag_values.h"

#include <array>
#include <charconv>
#include <limits>

#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct Strictness {
  int since;
  bool fractions_need_a_point;
  bool declares_ranges;
  bool reads_hexadecimal;
};
constexpr std::array<Strictness, 2> strictness{{{8, true, false, false}, {9, false, true, true}}};

// Without declared ranges, the JVM checks a few flags by hand.
struct HandCheck {
  std::string_view name;
  std::uint64_t minimum, maximum;
};
constexpr std::uint64_t no_maximum = std::numeric_limits<std::uint64_t>::max();
constexpr std::array<HandCheck, 15> hand_checks{{{"MaxTenuringThreshold", 0, 15},
                                                 {"InitialTenuringThreshold", 0, 15},
                                                 {"TargetSurvivorRatio", 0, 100},
                                                 {"GCTimeLimit", 0, 100},
                                                 {"GCHeapFreeLimit", 0, 100},
                                                 {"MinHeapFreeRatio", 0, 100},
                                                 {"MaxHeapFreeRatio", 0, 100},
                                                 {"MinMetaspaceFreeRatio", 0, 100},
                                                 {"MaxMetaspaceFreeRatio", 0, 100},
                                                 {"AdaptiveSizePolicyWeight", 0, 100},
                                                 {"ThresholdTolerance", 0, 100},
                                                 {"MarkSweepDeadRatio", 0, 100},
                                                 {"YoungGenerationSizeIncrement", 0, 100},
                                                 {"TenuredGenerationSizeIncrement", 0, 100},
                                                 {"MarkSweepAlwaysCompactCount", 1, no_maximum}}};

void check_by_hand(std::string_view name, std::uint64_t value) {
  for (const HandCheck& check : hand_checks) {
    if (check.name != name || (value >= check.minimum && value <= check.maximum)) continue;
    if (check.maximum == no_maximum) {
      throw Refusal("{} of {} is invalid; must be at least {}", name, value, check.minimum);
    }
    throw Refusal("{} of {} is invalid; must be between {} and {}", name, value, check.minimum,
                  check.maximum);
  }
}

std::optional<double> parse_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() ||
      text.find_first_of("nN") != std::string::npos) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::uint64_t> size_under(const Strictness& rules, std::string_view text) {
  const bool is_hexadecimal = text.find_first_of("xX") != std::string_view::npos;
  return is_hexadecimal && !rules.reads_hexadecimal ? std::nullopt : parse_java_size(text);
}

std::optional<std::string> plain_number(const FlagSpec& spec, std::string_view text,
                                        const Strictness& rules) {
  if (spec.type == "double") {
    const auto value = parse_real(text);
    if (!value || (rules.fractions_need_a_point && text.find('.') == std::string::npos)) return std::nullopt;
    return fmt::format("{:f}", *value);
  }
  const bool negative = spec.type.starts_with("int") && text.starts_with('-');
  const auto value = size_under(rules, text.substr(negative ? 1 : 0));
  if (!value) return std::nullopt;
  return fmt::format("{}{}", negative ? "-" : "", *value);
}

}  // namespace

std::optional<std::uint64_t> parse_java_size(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (hexadecimal) text.remove_prefix(2);
  std::uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), value, hexadecimal ? 16 : 10);
  if (error != std::errc{}) return std::nullopt;
  const std::string unit = lower_case({end, text.data() + text.size()});
  if (unit.empty()) return value;
  const std::size_t power = unit.size() == 1 ? std::string_view("kmgt").find(unit) : std::string::npos;
  if (power == std::string::npos) return std::nullopt;
  const std::size_t shift = 10 * (power + 1);
  if (value > no_maximum >> shift) return std::nullopt;
  return value << shift;
}

std::optional<std::uint64_t> parse_size_on(int jdk, std::string_view text) {
  return size_under(row_for(jdk, strictness), text);
}

bool is_readable(int jdk, const FlagSpec& spec, std::string_view text) {
  return spec.type.starts_with("ccstr") || spec.type == "alias" ||
         plain_number(spec, text, row_for(jdk, strictness));
}

std::string checked_value(int jdk, const FlagSpec& spec, std::string_view text) {
  if (spec.type.starts_with("ccstr") || spec.type == "alias") return std::string(text);
  const auto value = plain_number(spec, text, row_for(jdk, strictness));
  if (!value) throw Refusal("Improperly specified VM option '{}={}'", spec.name, text);
  if (!row_for(jdk, strictness).declares_ranges)
    check_by_hand(spec.name, parse_java_size(*value).value_or(0));
  if (!spec.minimum.empty() &&
      (parse_real(*value) < parse_real(spec.minimum) || parse_real(*value) > parse_real(spec.maximum))) {
    throw Refusal("{} {}={} is outside the allowed range [ {} ... {} ]", spec.type, spec.name, *value,
                  spec.minimum, spec.maximum);
  }
  return *value;
}

}  // namespace gcsmith
