#include "validators/read/shape.h"

#include <cctype>

#include "emitters/records/loose_scan.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

bool take_figure(const char*& text) {
  const char* end = skip_blanks(text);
  end += *end == '-' ? 1 : 0;
  if (starts_with<3>(end, "nan") || starts_with<3>(end, "inf")) {
    text = end + 3;
    return true;
  }
  if (!is_digit(*end)) return false;
  while (is_digit(*end) || ((*end == '.' || *end == ',') && is_digit(end[1]))) ++end;
  text = end;
  return true;
}

// `next` is the literal text that follows.
bool take_hole(const char*& text, std::string_view hole, std::string_view next) {
  const char* const start = text;
  if (hole == "*") {
    const std::string_view line(text, find_any<'\n'>(text));
    next.remove_prefix(std::min(next.find_first_not_of(' '), next.size()));
    const std::size_t length =
        next.empty() ? line.size() : line.find(next.substr(0, next.find_last_not_of(' ') + 1));
    if (length != std::string_view::npos) text += length;
    return length != std::string_view::npos;
  }
  if (hole == "x") {
    while (std::isxdigit(static_cast<unsigned char>(*text)) != 0) ++text;
    return text > start;
  }
  if (!take_figure(text)) return false;
  while (hole == "ns" && take_figure(text)) {
  }
  if (hole != "s") return true;
  text = skip_blanks(text);
  return field::SizeWithUnit::units.find(*text++) != std::string_view::npos;
}

}  // namespace

const char* scan_shape(const char* text, std::string_view shape) {
  for (text = skip_blanks(text); !shape.empty();) {
    const char letter = shape.front();
    const std::size_t hole_end = letter == '{' ? shape.substr(0, 4).find('}') : std::string_view::npos;
    if (hole_end != std::string_view::npos) {
      const std::string_view rest = shape.substr(hole_end + 1);
      if (!take_hole(text, shape.substr(1, hole_end - 1), rest.substr(0, rest.find('{')))) return nullptr;
      shape = rest;
      continue;
    }
    if (letter != ' ' && *text != letter) return nullptr;
    text = letter == ' ' ? skip_blanks(text) : text + 1;
    shape.remove_prefix(1);
  }
  return text;
}

std::vector<std::string_view> shapes_in(std::string_view name) {
  using std::string_view_literals::operator""sv;
  static constexpr auto files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "wordings.inc"
  });
  std::vector<std::string_view> shapes;
  for (const auto& [stem, text] : files) {
    if (stem == name) shapes = split(text, '\n');
  }
  std::erase_if(shapes, [](std::string_view line) { return line.empty() || line.starts_with("// "); });
  return shapes;
}

}  // namespace gcsmith
