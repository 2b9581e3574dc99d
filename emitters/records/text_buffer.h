#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emitters/records/wording_register.h"

namespace gcsmith {

class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(std::string_view bytes) = 0;
  // A sink that rotates when its writer says so gives the path that the JVM would have written to.
  [[nodiscard]] virtual std::string_view rotating_path() const { return {}; }
  virtual void start_next_file() {}
};

class StringSink final : public ByteSink {
 public:
  void write(std::string_view bytes) override { text += bytes; }

  std::string text;
};

class DiscardingSink final : public ByteSink {
 public:
  void write(std::string_view /*bytes*/) override {}
};

// Collects the lines of a log and hands them on in blocks.
class TextBuffer {
 public:
  explicit TextBuffer(ByteSink& sink) : sink_(sink), bytes_(block + longest_line), end_(bytes_.data()) {}

  // Room for the rest of a line; say where it ended with `advance_to`.
  [[nodiscard]] char* end() const { return end_; }
  void advance_to(char* end) { end_ = end; }

  // Free text in the values must be short; use `append` for the rest.
  template <class P, class... Values>
  [[gnu::flatten]] void put(P /*pattern*/, const Values&... values) {
    used_[wording_number<P>] = true;
    end_ = P::print(end_, P::encode(values...));
  }
  template <class P, class... Values>
  void line(P pattern, const Values&... values) {
    put(pattern, values...);
    end_line();
  }
  void end_line() {
    *end_++ = '\n';
    ++lines_;
    if (end_ >= bytes_.data() + block) flush();
  }
  [[nodiscard]] bool is_line_open() const { return end_ != bytes_.data() && end_[-1] != '\n'; }
  // Ends the line even if nothing is on it.
  void break_line() {
    blank_lines_ += is_line_open() ? 0 : 1;
    end_line();
  }
  // Text of any length.
  void append(std::string_view text) {
    flush();
    flushed_ += static_cast<std::int64_t>(text.size());
    sink_.write(text);
  }

  void flush() {
    const std::string_view filled(bytes_.data(), end_);
    end_ = bytes_.data();
    flushed_ += static_cast<std::int64_t>(filled.size());
    if (!filled.empty()) sink_.write(filled);
  }

  [[nodiscard]] const WordingMarks& wordings_used() const { return used_; }
  [[nodiscard]] ByteSink& sink() const { return sink_; }
  [[nodiscard]] std::int64_t lines() const { return lines_; }
  [[nodiscard]] std::int64_t blank_lines() const { return blank_lines_; }
  [[nodiscard]] Bytes size() const { return {flushed_ + (end_ - bytes_.data())}; }

 private:
  static constexpr std::size_t block = std::size_t{128} << 10U;
  static constexpr std::size_t longest_line = std::size_t{4} << 10U;

  ByteSink& sink_;
  std::vector<char> bytes_;
  char* end_;
  WordingMarks used_{};
  std::int64_t lines_ = 0, blank_lines_ = 0, flushed_ = 0;
};

}  // namespace gcsmith
