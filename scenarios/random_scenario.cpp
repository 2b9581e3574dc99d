#include "scenarios/random_scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/random.h"

namespace gcsmith {
namespace {

// Sizes are shares of the heap, and times are counted in turns: the time in which one heap is allocated.
class Author {
 public:
  Author(Story story, Bytes heap, std::uint64_t seed) : heap_(heap), seed_(seed) {
    const double usual_rate = std::clamp(as_double(heap) / 2, 60e6, 1.5e9) * between(0.5, 1.5);
    turns_ = between(5, 9);
    turn_ = story == Story::weeks ? between(26, 60) * 86'400 / turns_ : as_double(heap) / usual_rate;
  }

  RandomScenario write(Story story) {
    if (story == Story::idle) turns_ = 0.01;
    const std::string duration = time(turns_);
    text_ = fmt::format("description = \"A random scenario of the kind {}\"\nduration = \"{}\"\n",
                        name_of(story), duration);
    application(story);
    const std::string_view lull = story == Story::spike ? "until = \"60%\"\n" : "";
    stream("requests", 1, R"({ uniform = ["32B", "800B"] })",
           fmt::format(R"({{ exponential = "{}" }})", time(between(0.002, 0.01))), lull);
    stream("sessions", between(0.002, 0.01), small, between_turns(0.2, 1.5), lull);
    if (story != Story::idle) plot(story);
    return {duration, text_};
  }

 private:
  static constexpr std::string_view small = R"("512B")";
  static constexpr std::string_view forever = R"("forever")";

  // A draw depends on its range and on the place in the text, since compilers evaluate arguments in any
  // order.
  [[nodiscard]] double between(double low, double high) const {
    const std::uint64_t range =
        scramble(std::bit_cast<std::uint64_t>(low)) + std::bit_cast<std::uint64_t>(high);
    return low + (high - low) * Random(seed_, Purpose::stories, scramble(range) + text_.size()).uniform();
  }
  [[nodiscard]] std::int64_t whole(std::int64_t low, std::int64_t high) const {
    return static_cast<std::int64_t>(between(static_cast<double>(low), static_cast<double>(high + 1)));
  }
  [[nodiscard]] std::string time(double turns) const {
    return fmt::format("{:.0f}ms", std::max(turns * turn_ * 1e3, 1.0));
  }
  [[nodiscard]] std::string size(double share) const {
    return fmt::format("{}KB", scaled(heap_, share) / kibibytes(1));
  }
  [[nodiscard]] std::string between_turns(double low, double high) const {
    return fmt::format(R"({{ uniform = ["{}", "{}"] }})", time(low), time(high));
  }
  [[nodiscard]] std::string span(std::int64_t from, std::int64_t until) const {
    const std::int64_t shift = whole(0, 10);
    return fmt::format("from = \"{}%\"\nuntil = \"{}%\"\n", from + shift, until + shift);
  }

  void stream(std::string_view name, double heaps_per_turn, std::string_view object,
              std::string_view lifetime, std::string_view more = "") {
    text_ +=
        fmt::format("\n[[allocation]]\nname = \"{}\"\nrate = \"{:.0f}B/s\"\nsize = {}\nlifetime = {}\n{}",
                    name, std::max(as_double(heap_) * heaps_per_turn / turn_, 1.0), object, lifetime, more);
  }
  void keep(double share) { stream("kept", share / (turns_ / 10), small, forever, "until = \"10%\"\n"); }
  // A stream of which that share of the heap is alive at any time.
  void cache(std::string_view name, double share, double turns, std::string_view more = "") {
    stream(name, share / turns, R"({ uniform = ["128B", "2KB"] })", between_turns(turns / 2, turns * 3 / 2),
           more);
  }
  void step(std::string_view action) {
    text_ += fmt::format("\n[[step]]\nat = \"{}%\"\n{}\n", whole(10, 95), action);
  }
  void classes(std::int64_t megabytes, std::string_view lifetime) {
    text_ += fmt::format(
        "\n[[classes]]\nname = \"classes\"\nrate = {{ total = \"{}MB\" }}\nsize = \"64KB\"\nlifetime = {}\n",
        megabytes, lifetime);
  }

  void application(Story story) {
    text_ += fmt::format("\n[application]\nthreads = {}\n", whole(1, 3) == 1 ? 1 : whole(2, 40));
    const double critical_turns = std::min(whole(0, 1) == 0 ? 0.01 : 0.5, 1 / turn_);
    if (story == Story::locker)
      text_ += fmt::format("jni_critical_share = \"{}%\"\njni_critical_length = \"{}\"\n", whole(20, 70),
                           time(critical_turns));
    if (story == Story::references || story == Story::churn)
      text_ += "duplicate_strings = \"20%\"\nold_writes = \"5000/s\"\n";
  }

  void plot(Story story) {
    using enum Story;
    keep(between(0.03, 0.15));
    if (story == churn || story == locker || story == references || story == starved)
      cache("cache", between(0.15, 0.35), between(0.8, 1.5));
    if (story == overload) cache("spike", between(0.6, 0.85), between(0.4, 0.9), span(20, 65));
    if (story == spike) {
      cache("spike", between(0.3, 0.5), 0.5, span(10, 35));
    }
    if (story == leak)
      stream("leak", between(1.6, 2.2) / turns_, small, forever,
             fmt::format("from = \"{}%\"\n", whole(10, 30)));
    if (story == humongous)
      stream("buffers", between(0.2, 0.5),
             fmt::format(R"({{ uniform = ["{}", "{}"] }})", size(0.004), size(between(0.02, 0.08))),
             between_turns(0.05, 0.9));
    if (story == Story::classes) this->classes(whole(150, 400), between_turns(0.1, 0.5));
    if (story == class_leak) this->classes(whole(90, 150), forever);
    if (story == explicit_gc) {
      cache("cache", 0.15, 1);
      // Programs often call it twice, to be sure.
      const std::string call = fmt::format("\n[[step]]\nat = \"{}%\"\nsystem_gc = true\n", whole(10, 60));
      text_ += call + call;
      for (const std::string_view action :
           {"system_gc = true", "heap_dump = true", "heap_inspection = true", R"(safepoint = "thread_dump")",
            R"(safepoint = "find_deadlocks")"})
        step(action);
    }
    if (story == references) {
      for (const std::string_view kind : {"soft", "weak", "final", "phantom"})
        stream(kind, 0.01, R"("4KB")", between_turns(0.1, 1), fmt::format("reference = \"{}\"\n", kind));
    }
    if (story == starved)
      text_ += fmt::format("\n[[slowdown]]\n{}cpu_share = \"{}%\"\ntime_to_safepoint = \"{}ms\"\n",
                           span(30, 80), whole(2, 20), whole(1, 400));
  }

  Bytes heap_;
  std::uint64_t seed_;
  double turn_ = 0, turns_ = 0;  // in seconds, and in the run
  std::string text_;
};

}  // namespace

RandomScenario random_scenario(Story story, Bytes heap, std::uint64_t seed) {
  return Author(story, heap, seed).write(story);
}

}  // namespace gcsmith
