// Hazards that come of threads sharing one stream or one clock.

#include <fmt/format.h>

#include "emitters/hazards/hazard.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// Up to JDK 8, a pause is announced in one write and reported in later ones. Gives the end of the first.
std::size_t end_of_opening(std::string_view line) {
  if (const std::size_t g1 = line.find("[GC pause"); g1 != npos) {
    const std::size_t kind = std::min(line.find("(young)", g1), line.find("(mixed)", g1));
    return kind == npos || line.substr(kind + 7).starts_with(" (") ? npos : kind + 7;
  }
  const std::size_t open = std::min(line.find("[GC"), line.find("[Full GC"));
  if (open == npos || std::ranges::any_of(words("[GC c", "[GC re", "[GC W"),
                                          [&](auto of_g1) { return line.substr(open).starts_with(of_g1); }))
    return npos;
  const std::size_t after = line.find("GC", open) + 2;
  if (line.substr(after).starts_with(" (")) {
    const std::size_t close = line.find(") ", after);
    return close == npos ? npos : close + 2;
  }
  return line[after] == ' ' ? after + 1 : after;
}

// Puts a whole line into the first pause of the passage. Returns whether there is one.
bool interrupt_pause(Passage& passage, const Line& intruder) {
  for (auto line = passage.lines.begin(); line != passage.lines.end(); ++line) {
    const std::size_t cut = end_of_opening(line->text);
    if (cut == npos) continue;
    if (line->text[cut] == '\n') return false;
    const Line rest{line->text.substr(cut), line->number};
    line->text.replace(cut, npos, intruder.text);
    passage.lines.insert(line + 1, rest);
    return true;
  }
  return false;
}

bool is_concurrent_record(const Passage& passage) {
  return passage.lines.size() == 1 && passage.has<ConcurrentWork>() && !passage.has_pause() &&
         passage.lines.front().text.find("concurrent-") != npos;
}

// Looks at each passage together with the one after it.
class Pairwise : public Hazard {
 public:
  using Hazard::Hazard;

  void take(Passage passage) final {
    if (held_ && !held_->lines.empty() && !passage.lines.empty() && (!has_struck() || below(2) == 0) &&
        mix(*held_, passage)) {
      strike();
      held_->append(std::move(passage));
      release();
      return;
    }
    release();
    held_ = std::move(passage);
  }
  void finish() final {
    release();
    Hazard::finish();
  }

 private:
  virtual bool mix(Passage& first, Passage& second) = 0;
  void release() {
    if (held_) pass(*std::exchange(held_, std::nullopt));
  }

  std::optional<Passage> held_;
};

// A concurrent thread has taken its stamp, and gets to write only after the pause has opened.
class TornLine final : public Pairwise {
 public:
  using Pairwise::Pairwise;

 private:
  bool mix(Passage& first, Passage& second) override {
    constexpr Duration longest_delay = std::chrono::milliseconds{200};
    if (!is_concurrent_record(first) || *second.at.uptime - *first.at.uptime > longest_delay ||
        !second.has_pause() || second.has<ConcurrentWork>() || !interrupt_pause(second, first.lines.front()))
      return false;
    first.lines.clear();
    for (PlacedEvent& each : first.events) each.shown.first_line = each.shown.last_line = {};
    return true;
  }
};

// The date, the uptime and each ": " are writes of their own. As a stop ends, two threads make them at once.
class DoubledStamp final : public Pairwise {
 public:
  using Pairwise::Pairwise;

 private:
  bool mix(Passage& first, Passage& second) override {
    std::string& stopped = first.lines.back().text;
    std::string& record = second.lines.front().text;
    const std::size_t length = stopped.find("Total time for which");
    if (!is_concurrent_record(second) || length == npos || length == 0 ||
        stopped.compare(0, length, record, 0, length) != 0)
      return false;
    std::string doubled;
    for (std::string_view stamps = std::string_view(stopped).substr(0, length); !stamps.empty();) {
      const std::string_view stamp = stamps.substr(0, stamps.find(": "));
      doubled += fmt::format("{0}{0}: : ", stamp);
      stamps.remove_prefix(std::min(stamp.size() + 2, stamps.size()));
    }
    stopped.replace(0, length, doubled);
    record.erase(0, length);
    return true;
  }
};

class ForeignText final : public Rewriting {
 public:
  using Rewriting::Rewriting;

 private:
  Line application_line() {
    constexpr auto messages =
        words("INFO  [http-exec-{}] OrderService - order saved", "job {} finished in 12 ms",
              "WARN  [pool-2-thread-{}] Client - retrying (timeout after 3.5 s)",
              "\tat com.example.Worker.run(Worker.java:{})", "{{\"level\":\"info\",\"items\":{}}}");
    const std::size_t figure = 1 + below(200);
    return {fmt::format(fmt::runtime(messages.at(below(messages.size()))), figure) + '\n'};
  }

  bool rewrite(Passage& passage) override {
    if (passage.lines.empty() || passage.has<JvmStart>() || (has_struck() && below(2) == 0)) return false;
    if (log().dialect == Dialect::legacy && passage.has_pause() && below(3) == 0 &&
        interrupt_pause(passage, application_line()))
      return true;
    for (std::size_t count = 1 + below(3); count > 0; --count)
      passage.lines.insert(passage.lines.begin(), application_line());
    return true;
  }
};

// G1's Other is the pause less its measured phases, and their errors can add up to more than it.
class NegativeTime final : public Rewriting {
 public:
  using Rewriting::Rewriting;

 private:
  bool rewrite(Passage& passage) override {
    if (has_struck() && below(3) != 0) return false;
    constexpr std::string_view label = "  Other: ";
    const auto line =
        std::ranges::find_if(passage.lines, [&](const Line& each) { return each.text.find(label) != npos; });
    if (line == passage.lines.end()) return false;
    const std::size_t number = line->text.find(label) + label.size();
    if (line->text.compare(number, 2, "0.") != 0) return false;
    const std::size_t length = line->text.find("ms", number) - number;
    line->text.replace(number, length, "-0." + std::string(length - 2, '0'));
    forget_first_rest(passage);
    return true;
  }

  static void forget_first_rest(Passage& passage) {
    for (PlacedEvent& each : passage.events) {
      Stop* const stop = std::get_if<Stop>(&each.event);
      if (stop == nullptr) continue;
      for (Collection& pause : stop->collections) {
        const auto rest = std::ranges::find(pause.phases, PhaseKind::rest_of_pause, &Phase::kind);
        if (rest == pause.phases.end()) continue;
        rest->duration = Duration{};
        return;
      }
    }
  }
};

}  // namespace

std::unique_ptr<Hazard> hazard::torn_line(HazardSetup setup) { return make<TornLine>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::doubled_stamp(HazardSetup setup) {
  return make<DoubledStamp>(std::move(setup));
}
std::unique_ptr<Hazard> hazard::foreign_text(HazardSetup setup) {
  return make<ForeignText>(std::move(setup));
}
std::unique_ptr<Hazard> hazard::negative_time(HazardSetup setup) {
  return make<NegativeTime>(std::move(setup));
}

}  // namespace gcsmith
