#pragma once

// Starts the lines of one -Xlog output: it knows which channels are on, and keeps the widths of the columns.

#include <vector>

#include "emitters/records/text_buffer.h"
#include "emitters/unified/decorators.h"
#include "emitters/unified/patterns.h"
#include "sim/events.h"

namespace gcsmith {

// What the decorators say of the process.
struct ProcessIdentity {
  explicit ProcessIdentity(std::uint64_t seed);

  std::string_view hostname = "app-1";
  std::int64_t pid;
  Duration host_uptime;
};

class DecoratedText {
 public:
  DecoratedText(TextBuffer& out, Channels channels, Decorators decorators, const ProcessIdentity& process);

  [[nodiscard]] bool shows(Channel channel) const { return channels_[index_of(channel)]; }
  [[nodiscard]] TextBuffer& out() const { return out_; }

  // These hold for the lines that follow.
  void set_time(const Moment& moment) { moment_ = moment; }
  void set_writer(Writer writer);
  void set_id(std::int64_t id) {
    using GcId = decltype(unified::gc_id);
    id_.fill(GcId::print(id_.text.data(), GcId::encode(id)));
  }
  void add_generation(std::size_t letter) {
    using Letter = decltype(unified::generation_letter);
    id_.fill(Letter::print(id_.text.data() + id_.length, Letter::encode(letter)));
  }
  void clear_id() { id_.length = 0; }

  // Writes all that comes before the message, whether or not the channel is on.
  void begin_line(Channel channel) {
    if (*moment_.uptime < clocks_from_ || *moment_.uptime >= clocks_until_) print_clocks();
    Prefix<64>& label = labels_[index_of(channel)];
    if (label.length == stale) print_label(channel);
    out_.advance_to(id_.copy_to(label.copy_to(clocks_.copy_to(out_.end()))));
  }

  // Starts a line with that message, if its channel is on.
  template <class M, class... Values>
  bool begin(M message, const Values&... values) {
    return begin_on(M::channel, message, values...);
  }
  template <class M, class... Values>
  void line(M message, const Values&... values) {
    line_on(M::channel, message, values...);
  }
  template <class P, class... Values>
  void line_on(Channel channel, P pattern, const Values&... values) {
    if (begin_on(channel, pattern, values...)) out_.end_line();
  }
  template <class P, class... Values>
  bool begin_on(Channel channel, P pattern, const Values&... values) {
    if (!shows(channel)) return false;
    begin_line(channel);
    out_.put(pattern, values...);
    return true;
  }

 private:
  static constexpr std::size_t stale = ~std::size_t{0};

  // Text that is copied in whole blocks, which is quicker than copying just its length.
  template <std::size_t Room>
  struct Prefix {
    static constexpr std::size_t block = std::min<std::size_t>(Room, 48);

    void fill(const char* end) { length = static_cast<std::size_t>(end - text.data()); }
    char* copy_to(char* out) const {
      std::memcpy(out, text.data(), block);
      if (Room > block && length > block) std::memcpy(out, text.data(), Room);
      return out + length;
    }

    std::array<char, Room + 32> text{};
    std::size_t length = 0;
  };

  void print_clocks();
  void print_label(Channel channel);
  [[nodiscard]] Field reading_of(Decorator decorator) const;

  TextBuffer& out_;
  Channels channels_;
  ProcessIdentity process_;
  std::vector<Column> clock_columns_, label_columns_;
  bool shows_nanoseconds_;
  Writer writer_ = Writer::main;
  Moment moment_;
  Duration clocks_from_{}, clocks_until_{};  // the uptimes for which `clocks_` holds
  Prefix<208> clocks_;
  std::array<Prefix<64>, channel_names.size()> labels_;
  Prefix<32> id_;
};

}  // namespace gcsmith
