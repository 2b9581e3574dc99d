#pragma once

// The patterns of a dialect, each with what to do when it is met. No pattern may match where another does,
// for the one that followed last time is tried first.

#include <functional>
#include <vector>

#include "validators/read/observer.h"

namespace gcsmith {

// Where in a line a pattern may stand.
enum class Fit : std::uint8_t {
  whole_line,
  opening,      // starts a line, and more follows
  head,         // starts a line, and more may follow
  middle,       // neither starts nor ends one
  tail,         // does not start a line, and may end it
  before_more,  // anywhere but at the end
  at_end,
  anywhere,
};

inline const char* skip_blanks(const char* text) {
  while (*text == ' ' || *text == '\t' || *text == '\r') ++text;
  return text;
}

inline bool only_blanks_follow(const char* text) {
  return *text == '\n' || (*text <= ' ' && *skip_blanks(text) == '\n');
}

class Grammar {
 public:
  explicit Grammar(RecordObserver* observer) : observer_(observer) {}
  Grammar(const Grammar&) = delete;
  Grammar& operator=(const Grammar&) = delete;

  // The handler gets the values of the fields. It may return false for a record that is out of place.
  template <Fit Where = Fit::whole_line, class P, class Handler>
  void on(P /*pattern*/, const Handler& handler) {
    add(
        P::prefix,
        [ this, handler ](const char* text, bool starts_line) __attribute__((flatten))->const char* {
          typename P::Fields fields;
          const char* end = may_start<Where>(starts_line) ? P::scan(text, fields) : nullptr;
          if (end == nullptr || !may_end<Where>(end)) return nullptr;
          if constexpr (std::is_void_v<decltype(P::decode(fields, handler))>) {
            P::decode(fields, handler);
          } else if (!P::decode(fields, handler)) {
            return nullptr;
          }
          if (observer_ != nullptr) observer_->on_record(P::record(fields), channel_of<P>());
          return end;
        });
  }

  template <Fit Where = Fit::whole_line, class Handler, class... Patterns>
  void on_each(const Handler& handler, Patterns... patterns) {
    (on<Where>(patterns, handler), ...);
  }

  // Gives the line feed at the end of the line if all before it is records, or else null.
  const char* read_line(const char* text) {
    for (bool starts_line = true;; starts_line = false) {
      Guess& guess = guesses_[history_];
      const char* end = rules_[guess.first].apply(text, starts_line);
      if (end == nullptr) end = search(text, starts_line, guess);
      if (end == nullptr) return nullptr;
      history_ = (history_ << 4U ^ guess.first) % guesses_.size();
      if (*end == '\n') return end;
      if (only_blanks_follow(end)) return skip_blanks(end);
      text = end;
    }
  }

 private:
  using Apply = std::function<const char*(const char* text, bool starts_line)>;
  // The rules that followed last time, and the time before.
  struct Guess {
    std::uint16_t first = 0, second = 0;
  };
  struct Rule {
    std::string_view prefix;
    Apply apply;
  };

  template <Fit Where>
  static bool may_start(bool starts_line) {
    if (Where == Fit::whole_line || Where == Fit::opening || Where == Fit::head) return starts_line;
    return (Where != Fit::middle && Where != Fit::tail) || !starts_line;
  }
  template <Fit Where>
  static bool may_end(const char* end) {
    if (Where == Fit::whole_line || Where == Fit::at_end) return only_blanks_follow(end);
    return (Where != Fit::opening && Where != Fit::middle && Where != Fit::before_more) ||
           !only_blanks_follow(end);
  }
  template <class P>
  static std::optional<Channel> channel_of() {
    if constexpr (requires { P::channel; }) {
      return P::channel;
    } else {
      return std::nullopt;
    }
  }

  void add(std::string_view prefix, Apply apply);
  const char* search(const char* text, bool starts_line, Guess& guess) const;

  RecordObserver* observer_;
  std::vector<Rule> rules_;
  std::array<Guess, 4096> guesses_{};  // by the last three rules that matched
  std::size_t history_ = 0;
};

// For a pattern whose values tell nothing that an event holds.
inline constexpr auto no_event = [](const auto&... /*values*/) {};

}  // namespace gcsmith
