#include "app/replay/plan.h"

#include <boost/endian/conversion.hpp>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "sim/input_error.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;
using Numbers = std::vector<std::int64_t>;

// Empty for ever, and a single number for a fixed value.
Numbers table_of(const Distribution& distribution, double unit) {
  constexpr int points = 257;
  constexpr double reach = 16;
  Numbers table;
  for (int point = 0; point < (distribution.is_forever() ? 0
                               : distribution.is_fixed() ? 1
                                                         : points);
       ++point) {
    const double share = std::max(-std::expm1(-reach * point / (points - 1)), 1e-4);
    table.push_back(std::llround(std::min(distribution.quantile(share) * unit, 1e15)));
  }
  return table;
}

class Planner {
 public:
  Planner(const Scenario& scenario, const ZonedDate& start, std::uint64_t seed)
      : scenario_(scenario),
        time_of_day_((start.instant.time_since_epoch() + start.offset) % 24h),
        seed_(seed) {}

  ReplayPlan plan(Bytes overhead) {
    check_application();
    std::vector<Numbers> streams;
    for (const Stream& stream : scenario_.streams) add_stream(stream, streams);
    for (const Step& step : scenario_.steps) add_step(step);
    Numbers all{static_cast<std::int64_t>(seed_), overhead.count, scenario_.duration / 1ms,
                std::ssize(names_), std::ssize(streams)};
    for (const Numbers& stream : streams) all.insert(all.end(), stream.begin(), stream.end());
    all.push_back(std::ssize(steps_));
    for (const auto& [tick, step] : steps_) all.insert(all.end(), step.begin(), step.end());
    ReplayPlan plan{std::string(all.size() * sizeof(std::int64_t), '\0'),
                    {left_out_.begin(), left_out_.end()}};
    std::ranges::for_each(all, [](std::int64_t& number) { boost::endian::native_to_big_inplace(number); });
    std::memcpy(plan.bytes.data(), all.data(), plan.bytes.size());
    return plan;
  }

 private:
  // Returns whether it holds.
  bool leave_out_if(bool holds, std::string feature) {
    if (holds) left_out_.insert(std::move(feature));
    return holds;
  }

  void check_application() {
    const Application& application = scenario_.application;
    leave_out_if(application.threads > 1, "threads");
    leave_out_if(application.old_writes_per_second > 0, "old_writes");
    leave_out_if(application.duplicate_strings > 0, "duplicate_strings");
    leave_out_if(application.jni_critical_share > 0, "jni_critical_share");
    // The speed that `fit` gives stands for the host, and here there is a real one.
    for (const Slowdown& slowdown : scenario_.slowdowns) leave_out_if(slowdown.name != "host", "slowdown");
  }

  Duration time_of(const When& when) {
    leave_out_if(when.clock > When::Clock::share_of_run,
                 "a moment that is an uptime, a time of day or a date");
    if (when.clock == When::Clock::time_of_day) return (when.time - time_of_day_ + 24h) % 24h;
    return when.clock == When::Clock::share_of_run ? scaled(scenario_.duration, when.share)
                                                   : std::min(when.time, never);
  }

  static void append(Numbers& numbers, const Numbers& table) {
    numbers.push_back(std::ssize(table));
    numbers.insert(numbers.end(), table.begin(), table.end());
  }

  // Returns false if they cannot be made at all.
  bool append_objects(Numbers& numbers, const Objects& objects) {
    constexpr std::int64_t largest_array = std::numeric_limits<std::int32_t>::max() - 16;
    leave_out_if(objects.reference != Reference::strong, "reference");
    Numbers sizes = table_of(objects.size, 1);
    leave_out_if(objects.size.quantile(0.999) > largest_array, "a size above 2GB");
    for (std::int64_t& size : sizes) size = std::min(size, largest_array);
    append(numbers, sizes);
    append(numbers, table_of(objects.lifetime, 1e6));
    return !leave_out_if(objects.are_classes, "classes");
  }

  void add_stream(const Stream& stream, std::vector<Numbers>& streams) {
    Numbers numbers;
    if (!append_objects(numbers, stream.objects)) return;
    const Duration from = time_of(stream.from);
    const Duration until = stream.until ? time_of(*stream.until) : scenario_.duration;
    Traffic traffic(seed_);
    Numbers rates;
    for (Duration now = from; now < std::min(until, scenario_.duration);) {
      const Rate::Stretch stretch = stream.rate.at(now - from, until - from, (time_of_day_ + now) % 24h);
      rates.insert(rates.end(),
                   {now / 1ms, std::llround(stretch.bytes_per_second *
                                            (stream.noise > 0 ? traffic.factor(now, stream.noise) : 1))});
      now += std::clamp<Duration>(stretch.length, 1ms, stream.noise > 0 ? Traffic::step : never);
    }
    rates.insert(rates.end(), {until / 1ms, 0});
    append(numbers, rates);
    streams.push_back(std::move(numbers));
  }

  void add_step(const Step& step) {
    constexpr std::size_t most_steps = 20'000;
    const auto kinds = std::to_array({Action::allocate, Action::free, Action::system_gc});
    const auto* const kind = std::ranges::find(kinds, step.action);
    if (leave_out_if(kind == kinds.end(), std::string(name_of(step.action)))) return;
    const auto is_mortal = [&](const auto& each) {
      return each.name == step.name && !each.objects.lifetime.is_forever();
    };
    leave_out_if(
        step.action == Action::free && (std::ranges::count(scenario_.streams, step.name, &Stream::name) > 0 ||
                                        std::ranges::any_of(scenario_.steps, is_mortal)),
        "free of a stream, or of objects with a lifetime");
    Numbers numbers{0, kind - kinds.begin(), names_.try_emplace(step.name, std::ssize(names_)).first->second,
                    step.count};
    append_objects(numbers, step.objects);
    const Duration until = std::min(step.until ? time_of(*step.until) : never, scenario_.duration);
    for (Duration at = time_of(step.at); at <= until; at += step.every.value_or(never)) {
      numbers.front() = at / 1ms;
      steps_.emplace(numbers.front(), numbers);
      if (steps_.size() > most_steps)
        throw InputError("{}: replay takes at most {} steps", step.origin, most_steps);
    }
  }

  const Scenario& scenario_;
  Duration time_of_day_;
  std::uint64_t seed_;
  std::map<std::string, std::int64_t> names_;
  std::multimap<std::int64_t, Numbers> steps_;
  std::set<std::string> left_out_;
};

}  // namespace

ReplayPlan plan_replay(const Scenario& scenario, const ZonedDate& start, std::uint64_t seed, Bytes overhead) {
  if (scenario.duration > 1h)
    throw InputError("replay runs in real time, for at most 1h; give a shorter --duration");
  return Planner(scenario, start, seed).plan(overhead);
}

}  // namespace gcsmith
