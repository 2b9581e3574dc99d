// The cohort heap against a plain simulation of every object, whose lifetimes come from Boost.Random.

#include <boost/random.hpp>

#include "sim/heap/consolidate.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using Engine = boost::random::mt19937_64;

struct Case {
  std::string name;
  Distribution lifetime;
  std::function<double(Engine&)> draw;
};

std::vector<Case> cases() {
  using namespace boost::random;
  return {
      {"fixed", Distribution::fixed(2), [](Engine&) { return 2.0; }},
      {"uniform", Distribution::uniform(1, 5), uniform_real_distribution<>(1, 5)},
      {"exponential", Distribution::exponential(1.5), exponential_distribution<>(1 / 1.5)},
      {"lognormal", Distribution::lognormal(0.8, 1.2), lognormal_distribution<>(std::log(0.8), 1.2)},
      {"narrow_lognormal", Distribution::lognormal(3, 0.1), lognormal_distribution<>(std::log(3), 0.1)},
      {"weibull", Distribution::weibull(1, 0.6), weibull_distribution<>(0.6, 1)},
      {"steep_weibull", Distribution::weibull(3, 4), weibull_distribution<>(4, 3)},
      {"pareto", Distribution::pareto(0.3, 1.3),
       [](Engine& engine) { return 0.3 * std::exp(exponential_distribution<>(1.3)(engine)); }},
      {"pareto_without_mean", Distribution::pareto(0.3, 1),
       [](Engine& engine) { return 0.3 * std::exp(exponential_distribution<>(1)(engine)); }},
  };
}

class Survival : public testing::TestWithParam<Case> {};

TEST_P(Survival, AgreesWithAnObjectByObjectSimulation) {
  constexpr Bytes size{64};
  constexpr double interval = 0.01;
  Engine engine(7);
  Population population(1);
  const auto source =
      population.add({.size = Distribution::fixed(as_double(size)), .lifetime = GetParam().lifetime});
  Space space;
  space.crowd_limit = 0;
  std::vector<double> deaths;
  for (int step = 1; step <= 1200; ++step) {
    const double now = step * interval;
    // The rate changes, and then stops, so that merged cohorts are not alike.
    const int births = step > 800 ? 0 : 300 + 200 * (step / 100 % 2);
    for (int each = 0; each < births; ++each)
      deaths.push_back(now - interval * (each + 0.5) / births + GetParam().draw(engine));
    space.place(population.cohort(source, now - interval, now, size * births));
    Horizon horizon;
    horizon.by_reference.fill(now);
    if (step % 70 == 0) consolidate(space, population, horizon);
    if (step % 100 != 0) continue;

    Census census;
    population.trace(space, horizon, census);
    const auto alive =
        static_cast<double>(std::ranges::count_if(deaths, [&](double death) { return death > now; }));
    EXPECT_NEAR(census.objects, alive, 0.01 * alive + 6 * std::sqrt(alive) + 5) << "at " << now << "s";
  }
  EXPECT_LT(space.cohorts.size(), 200U);
}

TEST_P(Survival, QuantilesInvertIt) {
  const Distribution& lifetime = GetParam().lifetime;
  for (const double p : {0.01, 0.3, 0.5, 0.99}) {
    const double age = lifetime.quantile(p);
    EXPECT_GE(lifetime.survival(age * 0.9999), 1 - p);
    EXPECT_LE(lifetime.survival(age * 1.0001), 1 - p);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Survival, testing::ValuesIn(cases()),
                         [](const auto& each) { return each.param.name; });

TEST(SamplingNoise, FitsTheNumberOfObjects) {
  constexpr int trials = 4000;
  for (const std::int64_t objects : {6, 10'000}) {
    Population population(3);
    const auto source =
        population.add({.size = Distribution::fixed(64), .lifetime = Distribution::uniform(0, 1)});
    double sum = 0;
    double squares = 0;
    for (int trial = 0; trial < trials; ++trial) {
      Space space;
      space.place(population.cohort(source, 0, 0, Bytes{64} * objects));
      Census census;
      population.trace(space, {{0.7}}, census);
      sum += census.objects;
      squares += census.objects * census.objects;
    }
    const auto count = static_cast<double>(objects);
    EXPECT_NEAR(sum / trials, 0.3 * count, 0.03 * std::sqrt(count));
    EXPECT_NEAR(squares / trials - sum * sum / trials / trials, 0.21 * count, 0.021 * count);
  }
}

}  // namespace
}  // namespace gcsmith
