#include "app/fit/first_guess.h"

#include <fmt/core.h>

#include <cmath>

namespace gcsmith {
namespace {

// How unlike each other the bins of a period are, in what they allocate and what of it reaches old.
double unevenness(std::span<const Span> bins, const Span& whole) {
  double sum = 0;
  const double rate = whole[Gauge::allocation].value() + 1;
  for (const Gauge gauge :
       {Gauge::allocation, whole[Gauge::promotion] ? Gauge::promotion : Gauge::growth, Gauge::floor}) {
    const double noise =
        gauge == Gauge::floor ? whole[gauge].value() + 1 : std::abs(whole[gauge].value()) + rate / 50;
    Mean level;
    Mean square;
    for (const Span& bin : bins) {
      const double value = std::log(std::max(bin[gauge].value(), 0.0) + noise);
      level.add(value, bin[gauge] ? 1 : 0);
      square.add(value * value, bin[gauge] ? 1 : 0);
    }
    sum += (gauge == Gauge::allocation ? 4 : 1) * (square.sum - level.sum * level.value());
  }
  return sum;
}

// The first bin is a period of its own, in which the application loads what it keeps.
std::vector<std::size_t> period_starts(const Course& log) {
  constexpr std::size_t most_periods = 8;
  constexpr double worth_a_period = 0.04;
  const std::span bins(log.bins);
  std::vector<std::size_t> starts{0, 1, bins.size()};
  while (starts.size() <= most_periods) {
    double best_gain = worth_a_period;
    std::size_t best = 0;
    for (std::size_t index = 1; index < starts.size(); ++index) {
      const std::span period = bins.subspan(starts[index - 1], starts[index] - starts[index - 1]);
      for (std::size_t cut = 1; cut < period.size(); ++cut) {
        const double gain = unevenness(period, log.whole) - unevenness(period.first(cut), log.whole) -
                            unevenness(period.subspan(cut), log.whole);
        if (gain > best_gain) std::tie(best_gain, best) = std::pair(gain, starts[index - 1] + cut);
      }
    }
    if (best == 0) break;
    starts.insert(std::ranges::upper_bound(starts, best), best);
  }
  return starts;
}

std::string classes_of(const Bearings& bearings, double start_up, double length) {
  constexpr Bytes of_the_jvm = mebibytes(3);
  std::string text;
  const auto add = [&](Bytes size, std::string_view edge, double time) {
    if (size > mebibytes(1))
      text += fmt::format(
          "  {{ name = \"classes\", rate = {{ total = \"{}\" }}, size = \"64KB\", lifetime = \"forever\", {} "
          "= \"{}\" }},\n",
          size_text(as_double(size)), edge, time_text(time));
  };
  add(bearings.first_metaspace - of_the_jvm, "until", std::min(start_up, length / 100));
  add(bearings.last_metaspace - bearings.first_metaspace, "from", start_up);
  return text.empty() ? "" : "\nclasses = [\n" + text + "]\n";
}

std::string steps_of(const Observation& log) {
  std::string text;
  for (const auto& [cause, times] : log.requests) {
    const Span& all = log.all_requests.at(cause);
    const std::string step = fmt::format("{} = true }},\n", name_of(cause));
    if (all.collections > 12) {
      text += fmt::format(R"(  {{ at = "{}", every = "{}", until = "{}", {})", time_text(all.from),
                          time_text((all.to - all.from) / (all.collections - 1)), time_text(all.to * 1.001),
                          step);
      continue;
    }
    for (const double time : times) text += fmt::format(R"(  {{ at = "{}", {})", time_text(time), step);
  }
  return text.empty() ? "" : "\nstep = [\n" + text + "]\n";
}

}  // namespace

std::vector<double> bin_edges(const Observation& log) {
  const double collections = log.whole().collections;
  const double bins = std::clamp(std::floor(collections / 1.5), 3.0, 32.0);
  const double least_width = log.length / 2000;
  std::vector<double> edges{0};
  double counted = 0;
  double last_progress = 0;
  for (const Span& span : log.spans) {
    counted += span.collections;
    const double progress = (counted / collections + span.to / log.length) / 2;
    // Start-up is short, so the first bin is.
    const bool is_due = progress - last_progress >= (edges.size() == 1 ? 0.3 : 1) / bins;
    if (!is_due || span.to - edges.back() < least_width || log.length - span.to < least_width) continue;
    edges.push_back(span.to);
    last_progress = progress;
  }
  if (edges.size() == 1) edges.push_back(log.length / 2);
  edges.push_back(log.length);
  return edges;
}

Workload first_guess(const Observation& observation, const Course& log, GuessedJvm jvm) {
  const double interval = observation.length / log.whole.collections;
  Workload workload{.jvm = std::move(jvm),
                    .duration = observation.length,
                    .brief_life = interval / 50,
                    .medium_life = interval * 4,
                    .large_life = interval / 2};
  double least_left = log.whole[Gauge::after].value();
  for (const Span& bin : log.bins)
    least_left = bin[Gauge::after] ? std::min(least_left, bin[Gauge::after].value()) : least_left;
  const bool has_large = log.whole.humongous_pauses > 0 ||
                         log.whole[Gauge::humongous].value() > log.whole[Gauge::allocation].value() / 100;
  const std::vector<std::size_t> starts = period_starts(log);
  for (std::size_t index = 1; index < starts.size(); ++index) {
    const Span span = log.during(log.bins[starts[index - 1]].from, log.bins[starts[index] - 1].to);
    const double rate = (span[Gauge::allocation] ? span : log.whole)[Gauge::allocation].value();
    const double medium =
        std::clamp(span[log.whole[Gauge::promotion] ? Gauge::promotion : Gauge::growth].value(), rate / 1000,
                   rate * 0.9);
    const double large =
        has_large ? std::clamp(span[Gauge::humongous].value() * 0.8, rate / 50, rate / 2) : 0;
    workload.periods.push_back(
        {span.from, span.to, std::max(rate - medium - large, rate / 50), medium, large, least_left / 2});
  }
  workload.extras = classes_of(observation.bearings, workload.periods.front().to, observation.length) +
                    steps_of(observation);
  return workload;
}

}  // namespace gcsmith
