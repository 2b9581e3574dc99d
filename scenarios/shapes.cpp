#include "scenarios/shapes.h"

#include "scenarios/quantities.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

// What differs between a distribution of sizes and one of lifetimes.
struct Measure {
  double (*parse)(std::string_view);
  bool may_be_forever;
  // Sizes need a variance that is finite and of a reasonable order.
  double most_sigma, least_weibull_shape, least_pareto_shape;
};

double object_size(std::string_view text) {
  return as_double(std::max(align_up(parse_size(text), heap_word), heap_word * 2));
}

double lifetime(std::string_view text) { return seconds(parse_time(text)); }

constexpr Measure sizes{object_size, false, 2, 0.5, 2.1};
constexpr Measure lifetimes{lifetime, true, 5, 0.1, 0.1};

template <class Parse>
auto read_pair(const TomlValue& value, Parse parse) {
  const std::vector<TomlValue> ends = value.items();
  if (ends.size() != 2) value.fail("expected two values in brackets");
  return std::pair(ends[0].as(parse), ends[1].as(parse));
}

Distribution read_plain(const TomlValue& value, const Measure& measure) {
  return value.as([&](std::string_view text) {
    const bool forever = measure.may_be_forever && lower_case(text) == "forever";
    return forever ? Distribution::forever() : Distribution::fixed(measure.parse(text));
  });
}

Weighted read_table(const TomlValue& value, const Measure& measure, bool is_part) {
  constexpr auto kinds = words("fixed", "uniform", "exponential", "lognormal", "weibull", "pareto");
  constexpr auto keys =
      words("fixed", "uniform", "exponential", "lognormal", "weibull", "pareto", "sigma", "shape", "share");
  const TomlTable table = value.table(std::span(keys).first(keys.size() - (is_part ? 0 : 1)));
  const std::string_view kind = table.one_of(kinds);
  const TomlValue main = table.get(kind);
  const double share = is_part ? table.get("share").as(parse_share) : 1;
  if (kind != "lognormal") table.forbid("sigma", kind);
  if (kind != "weibull" && kind != "pareto") table.forbid("shape", kind);

  if (kind == "fixed") return {read_plain(main, measure), share};
  if (kind == "uniform") {
    const auto [low, high] = read_pair(main, measure.parse);
    if (low > high) main.fail("the low end must come first");
    return {Distribution::uniform(low, high), share};
  }
  const double scale = main.as(measure.parse);
  if (scale <= 0) main.fail("must be above zero");
  constexpr double most_shape = 50;
  if (kind == "exponential") return {Distribution::exponential(scale), share};
  if (kind == "lognormal") {
    return {Distribution::lognormal(scale, table.get("sigma").number(0.01, measure.most_sigma)), share};
  }
  if (kind == "weibull") {
    return {Distribution::weibull(scale, table.get("shape").number(measure.least_weibull_shape, most_shape)),
            share};
  }
  return {Distribution::pareto(scale, table.get("shape").number(measure.least_pareto_shape, most_shape)),
          share};
}

std::vector<Weighted> read_distribution(const TomlValue& value, const Measure& measure) {
  constexpr std::size_t most_parts = 16;
  if (value.is_table()) return {read_table(value, measure, false)};
  if (!value.is_array()) return {{read_plain(value, measure)}};
  std::vector<Weighted> parts;
  double total = 0;
  for (const TomlValue& item : value.items()) {
    if (!item.is_table()) {
      item.fail(
          R"(a list is a mixture of tables with a `share` each; for a range write { uniform = ["low", "high"] })");
    }
    parts.push_back(read_table(item, measure, true));
    total += parts.back().share;
  }
  if (parts.size() > most_parts) value.fail(fmt::format("a mixture has at most {} parts", most_parts));
  if (std::abs(total - 1) > 0.005)
    value.fail(fmt::format("the shares add up to {:g}%, not 100%", total * 100));
  return parts;
}

}  // namespace

std::vector<Weighted> read_sizes(const TomlValue& value) { return read_distribution(value, sizes); }

std::vector<Weighted> read_lifetimes(const TomlValue& value) { return read_distribution(value, lifetimes); }

Rate read_rate(const TomlValue& value) {
  if (!value.is_table()) return {.low = value.as(parse_bytes_per_second)};
  const TomlTable table = value.table(words("total", "ramp", "burst", "daily", "every", "for", "peak"));
  const std::string_view kind = table.one_of(words("total", "ramp", "burst", "daily"));
  if (kind != "daily") table.forbid("peak", kind);
  if (kind != "burst") {
    table.forbid("every", kind);
    table.forbid("for", kind);
  }
  if (kind == "total") return {.shape = Rate::Shape::total, .low = as_double(table.get(kind).as(parse_size))};

  const auto [low, high] = read_pair(table.get(kind), parse_bytes_per_second);
  Rate rate{.shape = Rate::Shape::ramp, .low = low, .high = high};
  if (kind == "daily") {
    const auto peak = table.find("peak");
    rate.shape = Rate::Shape::daily;
    rate.peak = peak ? peak->as(parse_time_of_day) : std::chrono::hours{14};
  } else if (kind == "burst") {
    rate.shape = Rate::Shape::burst;
    rate.period = table.get("every").as(parse_time);
    rate.length = table.get("for").as(parse_time);
    if (rate.length < std::chrono::milliseconds{1} || rate.length >= rate.period) {
      table.get("for").fail("must be at least 1ms and shorter than `every`");
    }
  }
  return rate;
}

}  // namespace gcsmith
