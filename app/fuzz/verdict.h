#pragma once

// Holds a parser's answer against the truth.

#include "app/fuzz/parser_driver.h"
#include "emitters/placement.h"

namespace gcsmith {

// What a parser may say of a log.
struct Acceptable {
  Acceptable() = default;
  Acceptable(const Expectation& expectation, Dialect dialect, bool is_damaged);

  PauseFigures exact, most;  // `most` counts the pauses of which a hazard has left a part
  double digits_ms = 0;      // for one pause
  bool may_refuse = false;
};

struct Verdict {
  Verdict() = default;
  Verdict(Answer its_answer, const Acceptable& acceptable, Duration tolerance);

  // A parser that is wrong and finds nothing has not met what might make it crash.
  [[nodiscard]] bool has_read_through() const {
    return answer.kind == Answer::Kind::read && (fault.empty() || answer.has_found_pauses());
  }
  [[nodiscard]] bool has_same_error(const Verdict& other) const;

  Answer answer;
  std::string fault;  // "wrong", "refusal", "hang" or "crash-NAME"; empty if there is none
  std::int64_t compared = 0;
  std::array<double, figure_keys.size()> errors{};  // 0 where it is right
};

}  // namespace gcsmith
