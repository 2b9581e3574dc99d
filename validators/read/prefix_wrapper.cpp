#include <algorithm>

#include "sim/text.h"
#include "validators/read/wrapper.h"

namespace gcsmith {
namespace {

bool is_of_a_word(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

// Takes a run of letters and digits, a run of blanks, or one other character; and gives its class.
char take_token(std::string_view& text) {
  const char first = text.front();
  const bool is_word = is_of_a_word(first);
  std::size_t length = 1;
  while (length < text.size() && (is_word ? is_of_a_word(text[length]) : first == ' ' && text[length] == ' '))
    ++length;
  text.remove_prefix(length);
  return is_word ? 'a' : first;
}

// The pod or container with which kubectl, Docker Compose or stern begins a line. Names differ in shape.
std::string_view label_of(std::string_view line) {
  constexpr std::string_view of_a_name = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
  if (line.starts_with("[pod/")) return line.substr(0, line.find(']') + 1);
  const std::string_view name = line.substr(0, line.find_first_not_of(of_a_name));
  const std::size_t next = line.find_first_not_of(' ', name.size());
  if (name.empty() || name.front() < 'a' || next == name.size() || next == std::string_view::npos) return {};
  if (line[next] == '|') return name;
  if (name.find('-') == std::string_view::npos || line[next] < 'a' || line[next] > 'z') return {};
  return line.substr(0, line.find_first_not_of(of_a_name, next));
}

class PrefixWrapper final : public Wrapper {
 public:
  PrefixWrapper(std::string_view prefix, std::string_view text)
      : prefix_(prefix.substr(label_of(prefix).size())),
        has_label_(prefix_.size() < prefix.size()),
        fields_after_(prefix.ends_with('\t') ? std::ranges::count(trimmed(text), '\t') : 0) {}

  bool unwrap(std::string_view line, std::vector<Content>& contents) override {
    const std::size_t solid = prefix_.find_last_not_of(' ') + 1;
    const std::string_view label = has_label_ ? label_of(line) : "";
    if (has_label_ && label.empty()) return false;
    std::string_view rest = line.substr(label.size());
    for (std::string_view model = std::string_view(prefix_).substr(0, solid); !model.empty();) {
      if (rest.empty() || take_token(model) != take_token(rest)) return false;
    }
    // Blanks beyond the prefix's own are the line's indent.
    const std::size_t blanks = std::min({rest.find_first_not_of(' '), rest.size(), prefix_.size() - solid});
    if (blanks < prefix_.size() - solid && blanks < rest.size() && rest[blanks] != '\r') return false;
    rest.remove_prefix(blanks);
    const std::string_view prefix = line.substr(0, line.size() - rest.size());
    for (std::ptrdiff_t field = 0; field < fields_after_; ++field) rest = rest.substr(0, rest.rfind('\t'));
    contents.assign(1, content_after(prefix, rest));
    contents.front().source = label;
    return true;
  }
  [[nodiscard]] bool is_json() const override { return false; }

 private:
  // A container runtime ends its prefix with the stream, and F for a full line or P for a part.
  static Content content_after(std::string_view prefix, std::string_view text) {
    constexpr std::size_t length = std::string_view("stdout F ").size();
    const std::string_view tail = prefix.substr(prefix.size() - std::min(prefix.size(), length));
    if (!tail.starts_with("stdout ") && !tail.starts_with("stderr ")) return {text};
    return {text, tail.substr(0, tail.find(' ')), {}, tail.ends_with(" P ")};
  }

  std::string prefix_;  // without its label
  bool has_label_;
  std::ptrdiff_t fields_after_;
};

}  // namespace

std::unique_ptr<Wrapper> Wrapper::of_prefix(std::string_view prefix, std::string_view text) {
  return std::make_unique<PrefixWrapper>(prefix, text);
}

}  // namespace gcsmith
