#pragma once

// The patterns of a dialect, each with what to do when it is met. No pattern may match where another does,
// for the one that followed last time is tried first.

#include <functional>
#include <vector>

#include "emitters/records/loose_scan.h"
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
          if (!may_start<Where>(starts_line)) return nullptr;
          typename P::Fields fields;
          const char* end = nullptr;
          if (is_loose_) [[unlikely]] {
            typename P::Fields loose{};
            end = scan_loosely(text, P::wording, P::loose_scans, loose.data());
            fields = loose;
          } else {
            end = P::scan(text, fields);
          }
          if (end == nullptr) return nullptr;
          if (!may_end<Where>(end)) {
            has_run_out_ |= only_blanks_follow(end);
            return nullptr;
          }
          if constexpr (std::is_void_v<decltype(P::decode(fields, handler))>) {
            P::decode(fields, handler);
          } else if (!P::decode(fields, handler)) {
            has_refused_ |= end - text >= unmistakable && P::wording.text.size() >= unmistakable;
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

  // The wordings in that file, which may stand `at_end` or `anywhere`. They come after all patterns. Many
  // are plain enough for an application to print, so `may_stand_here` can narrow where they count.
  void on_shapes(std::string_view file, Fit where, const std::function<bool()>& may_stand_here = {});

  struct Place {
    const char* at = nullptr;
    bool starts_line = true;
  };

  // Gives the line feed at the end of the line if all before it is records, or else null.
  const char* read_line(const char* text, bool starts_line = true) {
    for (;; starts_line = false) {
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
  // The same for the rest of a line.
  const char* read_on(const char* text) {
    return only_blanks_follow(text) ? skip_blanks(text) : read_line(text, false);
  }
  // Gives the end of one record, or null. `loosely` takes no notice of blanks.
  const char* read_record(const char* text, bool starts_line, bool loosely);

  // After a failure: where it was, whether a record was cut by the end of the line, and whether one was out
  // of place.
  [[nodiscard]] Place stuck() const { return stuck_; }
  [[nodiscard]] bool has_read_some() const { return !stuck_.starts_line; }
  [[nodiscard]] bool has_run_out() const { return has_run_out_; }
  [[nodiscard]] bool has_refused() const { return has_refused_; }
  void give_up_at(const char* line) { stuck_ = {line, true}; }

  // Whether a wording was met for the first time since the last call.
  bool take_news() { return has_news_ && std::exchange(has_news_, false); }

 private:
  using Apply = std::function<const char*(const char* text, bool starts_line)>;
  // The rules that followed last time, and the time before.
  struct Guess {
    std::uint16_t first = 0, second = 0;
  };
  struct Rule {
    Apply apply;
    bool has_matched = false;
  };

  // Shorter records are met by chance in other text.
  static constexpr int unmistakable = 10;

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
  const char* search(const char* text, bool starts_line, Guess& guess);
  const char* try_each(const char* text, bool starts_line, std::uint16_t& matched);
  const char* scan_loosely(const char* text, const Wording& wording, std::span<const FieldScan> scans,
                           Field* fields);

  RecordObserver* observer_;
  std::vector<Rule> rules_;
  std::array<std::vector<std::uint16_t>, 256> by_initial_;
  std::vector<std::uint16_t> with_any_initial_;
  std::size_t first_shape_ = std::numeric_limits<std::size_t>::max();
  Place stuck_;
  bool is_loose_ = false, has_run_out_ = false, has_refused_ = false, has_news_ = false;
  std::array<Guess, 4096> guesses_{};  // by the last three rules that matched
  std::size_t history_ = 0;
};

// For a pattern whose values tell nothing that an event holds.
inline constexpr auto no_event = [](const auto&... /*values*/) {};

}  // namespace gcsmith
