#include <algorithm>

#include "validators/read/stray_lines.h"
#include "validators/read/wrapper.h"

namespace gcsmith {
namespace {

// Each of these takes its field and the mark after it off the line, if they are there.

bool take_number(std::string_view& line, char mark) {
  const std::size_t end = line.find_first_not_of("0123456789");
  if (end == 0 || end == std::string_view::npos || line[end] != mark) return false;
  line.remove_prefix(end + 1);
  return true;
}

// A date has colons too, but no small letter.
bool take_file_name(std::string_view& line) {
  const std::string_view name = line.substr(0, line.find_first_of(":[<{\""));
  if (!line.substr(name.size()).starts_with(':') || name.find(' ') < name.find('/') ||
      std::ranges::none_of(name, [](char each) { return each >= 'a' && each <= 'z'; }))
    return false;
  line.remove_prefix(name.size() + 1);
  return true;
}

class GrepWrapper final : public Wrapper {
 public:
  GrepWrapper(bool has_names, bool has_numbers) : has_names_(has_names), has_numbers_(has_numbers) {}

  bool unwrap(std::string_view line, std::vector<Content>& contents) override {
    std::string_view rest = line;
    // The lines around a match have dashes for colons.
    if (has_names_ && !context_.empty() && line.starts_with(context_)) {
      rest.remove_prefix(context_.size());
    } else if (has_names_) {
      if (!take_file_name(rest)) return false;
      context_.assign(line, 0, line.size() - rest.size() - 1).push_back('-');
    }
    if (has_numbers_ && !take_number(rest, ':') && !take_number(rest, '-')) return false;
    contents.assign(1, {rest});
    return true;
  }
  [[nodiscard]] bool is_json() const override { return false; }

 private:
  bool has_names_, has_numbers_;
  std::string context_;
};

}  // namespace

std::unique_ptr<Wrapper> Wrapper::of_grep(std::string_view line) {
  const std::string_view whole = line;
  const bool has_name = take_file_name(line);
  const bool has_number = take_number(line, ':');
  if ((!has_name && !has_number) || line.starts_with(' ') ||
      find_end_of_prefix(std::string(" ").append(line)) != 1)
    return nullptr;
  auto wrapper = std::make_unique<GrepWrapper>(has_name, has_number);
  std::vector<Content> ignored;
  wrapper->unwrap(whole, ignored);  // it learns the file's name
  return wrapper;
}

}  // namespace gcsmith
