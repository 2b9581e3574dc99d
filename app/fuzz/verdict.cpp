#include "app/fuzz/verdict.h"

#include <cmath>

#include "app/corpus/sample.h"

namespace gcsmith {
namespace {

// Such as "crash-NullPointerException" or "crash-signal-11".
std::string crash_name(std::string_view message) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  if (message.starts_with("signal "))
    return "crash-signal-" + std::string(message.substr(7, message.find('\n') - 7));
  for (std::size_t at = message.find_first_of(letters); at != std::string_view::npos;) {
    const std::string_view word = message.substr(at, message.find_first_not_of(letters, at) - at);
    if ((word.ends_with("Exception") || word.ends_with("Error")) && word != "Exception" && word != "Error")
      return "crash-" + std::string(word.substr(0, 60));
    at = message.find_first_of(letters, at + word.size());
  }
  return "crash";
}

}  // namespace

Acceptable::Acceptable(const Expectation& expectation, Dialect dialect, bool is_damaged)
    : digits_ms(tolerance_ms(dialect, 1)), may_refuse(is_damaged) {
  const auto& [sure, doubtful] = expectation;
  const auto number = [](std::int64_t count) { return static_cast<double>(count); };
  exact = {number(sure.pause_count), in_ms(sure.pause_total), in_ms(sure.pause_max), number(sure.full_count)};
  most = {number(sure.pause_count + doubtful.pause_count), in_ms(sure.pause_total + doubtful.pause_total),
          in_ms(std::max(sure.pause_max, doubtful.pause_max)), number(sure.full_count + doubtful.full_count)};
  if (!sure.has_pause_times()) exact[0] = exact[1] = exact[2] = std::nullopt;
}

Verdict::Verdict(Answer its_answer, const Acceptable& acceptable, Duration tolerance)
    : answer(std::move(its_answer)) {
  if (answer.kind == Answer::Kind::hung) fault = "hang";
  if (answer.kind == Answer::Kind::crashed) fault = crash_name(answer.message);
  if (answer.kind == Answer::Kind::refused && !acceptable.may_refuse) fault = "refusal";
  if (answer.kind != Answer::Kind::read) return;
  // A parser may round what it prints to microseconds.
  constexpr double own_rounding_ms = 0.000501;
  const double each = acceptable.digits_ms + in_ms(tolerance);
  const std::array slack{0.0, each * acceptable.most[0].value_or(0) + own_rounding_ms, each + own_rounding_ms,
                         0.0};
  for (std::size_t index = 0; index < figure_keys.size(); ++index) {
    const std::optional<double> said = answer.figures.at(index);
    const std::optional<double> least = acceptable.exact.at(index);
    if (!said || !least) continue;
    ++compared;
    if (*said >= *least - slack.at(index) && *said <= acceptable.most.at(index).value_or(0) + slack.at(index))
      continue;
    errors.at(index) = *said - *least;
    fault = "wrong";
  }
}

// The longest pause depends on what else the log has.
bool Verdict::has_same_error(const Verdict& other) const {
  constexpr double same_ms = 0.02;
  return fault == other.fault && errors[0] == other.errors[0] && errors[3] == other.errors[3] &&
         !(std::abs(errors[1] - other.errors[1]) > same_ms);
}

}  // namespace gcsmith
