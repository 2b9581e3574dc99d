#include "app/fit/likeness.h"

#include <cmath>

namespace gcsmith {
namespace {

// Values below `noise` are as good as equal.
double gap(double a, double b, double noise) {
  return std::abs(std::log((std::max(a, 0.0) + noise) / (std::max(b, 0.0) + noise)));
}

double bounded_ratio(double wanted, double present) {
  return std::clamp((wanted + 1e-9) / (present + 1e-9), 0.4, 2.5);
}

// Promotion where the log tells it, and else how the heap grows.
Gauge gauge_of_old(const Course& log) {
  return log.whole[Gauge::promotion] ? Gauge::promotion : Gauge::growth;
}

double distance_of_gauges(const Span& log, const Span& simulation, const Span& whole, Gauge of_old,
                          double heap) {
  const double rate = whole[Gauge::allocation].value() + 1;
  const auto off = [&](Gauge gauge, double noise) {
    return log[gauge] && simulation[gauge] ? gap(log[gauge].value(), simulation[gauge].value(), noise) : 0;
  };
  return off(Gauge::allocation, rate / 10) + 1.5 * off(Gauge::after, heap / 500) +
         0.7 * off(Gauge::floor, heap / 100) + 0.5 * off(of_old, whole[of_old].value() / 3 + rate / 1000) +
         0.4 * off(Gauge::survivors, heap / 500) + 0.4 * off(Gauge::survivor_age, 0.1) +
         0.5 * off(Gauge::humongous, rate / 50);
}

// What is kept never shrinks.
void make_rising(std::vector<Period>& periods) {
  for (int pass = 0; pass < 20; ++pass) {
    for (std::size_t index = 1; index < periods.size(); ++index) {
      double& before = periods[index - 1].kept;
      if (before > periods[index].kept) before = periods[index].kept = (before + periods[index].kept) / 2;
    }
  }
}

}  // namespace

Span Course::during(double from, double to) const {
  Span span{from, to};
  for (const Span& bin : bins) {
    if (bin.from >= from && bin.from < to) span.add(bin);
  }
  return span;
}

double distance(const Course& log, const Course& simulation, Bytes heap) {
  const Gauge of_old = gauge_of_old(log);
  const double size = as_double(heap);
  const Span& all = log.whole;
  double over_time = 0;
  for (std::size_t index = 0; index < log.bins.size(); ++index) {
    over_time += distance_of_gauges(log.bins[index], simulation.bins[index], all, of_old, size) +
                 0.7 * gap(log.bins[index].collections, simulation.bins[index].collections, 0.5);
  }
  return 4 * gap(all.collections, simulation.whole.collections, 0.5) +
         2 * gap(all[Gauge::after].value(), simulation.whole[Gauge::after].value(), size / 2000) +
         0.6 * gap(all.old_collections, simulation.whole.old_collections, 1) +
         0.3 * gap(all.humongous_pauses, simulation.whole.humongous_pauses, 2) +
         0.5 * distance_of_gauges(all, simulation.whole, all, of_old, size) +
         1.5 * over_time / static_cast<double>(log.bins.size());
}

void correct(Workload& workload, const Course& log, const Course& simulation, double step) {
  const Gauge of_old = gauge_of_old(log);
  const auto error = [](const Span& real, const Span& simulated, Gauge gauge) {
    return real[gauge] && simulated[gauge] ? real[gauge].value() - simulated[gauge].value() : 0;
  };
  const bool knows_live = log.whole[Gauge::floor] && simulation.whole[Gauge::floor];
  const double overall = error(log.whole, simulation.whole, knows_live ? Gauge::floor : Gauge::after);
  for (Period& period : workload.periods) {
    const Span real = log.during(period.from, period.to);
    const Span simulated = simulation.during(period.from, period.to);
    const Gauge allocation = Gauge::allocation;
    const double more = real[allocation] && simulated[allocation]
                            ? bounded_ratio(real[allocation].value(), simulated[allocation].value())
                            : bounded_ratio(log.whole.collections, simulation.whole.collections);
    const double total = (period.brief + period.medium + period.large) * std::pow(more, step);
    period.medium = std::clamp(period.medium + step * error(real, simulated, of_old), 0.0, total * 0.9);
    if (period.large > 0) {
      period.large *=
          std::pow(real[Gauge::humongous]
                       ? bounded_ratio(real[Gauge::humongous].value(), simulated[Gauge::humongous].value())
                       : bounded_ratio(real.humongous_pauses + 1, simulated.humongous_pauses + 1),
                   step);
    }
    period.brief = std::max(total - period.medium - period.large, total / 50);
    const bool has_floors = real[Gauge::floor] && simulated[Gauge::floor];
    period.kept =
        std::clamp(period.kept + step * (has_floors ? error(real, simulated, Gauge::floor) : overall), 0.0,
                   as_double(workload.jvm.heap));
  }
  make_rising(workload.periods);
  // What is in flight at a collection makes up for the survivors that longer lives do not explain.
  const double in_flight = workload.brief_life * log.whole[Gauge::allocation].value();
  workload.brief_life *= std::pow(
      bounded_ratio(in_flight + error(log.whole, simulation.whole, Gauge::survivors), in_flight), step);
}

}  // namespace gcsmith
