#include "app/privacy/shapes.h"

#include <algorithm>
#include <cctype>

#include "app/privacy/jvm_words.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string jvm_part_of(std::string_view text) {
  const std::size_t length = std::min(jvm_text_length(text), text.find("-D"));
  return std::string(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

// Only a column with digits, a level or tags is kept, since a host may have any name.
std::string line_shape(std::string_view shape) {
  std::string kept;
  while (shape.starts_with('[') && shape.find(']') != npos) {
    const std::string_view column = shape.substr(0, shape.find(']') + 1);
    if (column.find(' ') < column.size() - 2) break;
    kept += jvm_text_length(column) == column.size() && column.find('.') == npos ? column : "[...]";
    shape.remove_prefix(column.size());
  }
  return kept + jvm_part_of(shape);
}

bool is_of_gc_tags(std::string_view shape) {
  return (shape.starts_with("[debug][gc,") || shape.starts_with("[trace][gc,")) || shape == "[debug][gc]" ||
         shape == "[trace][gc]";
}

// A JVM names its causes and phases with capitalised words, and its elements with one word.
bool is_a_title(std::string_view name) {
  const auto is_plain = [](char each) {
    return std::isalpha(static_cast<unsigned char>(each)) != 0 ||
           std::string_view(" ():-9").find(each) != npos;
  };
  return !name.empty() && std::isupper(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::all_of(name, is_plain) && name.find("-D") == npos;
}

std::string novelty_shape(std::string_view message) {
  const std::size_t start = message.find('"') + 1;
  if (start == 0) return std::string(message);
  const std::string_view name = message.substr(start, message.rfind('"') - start);
  if (is_a_title(name) || message.starts_with("the element")) return std::string(message);
  return std::string(message.substr(0, start))
      .append(jvm_part_of(name))
      .append(message.substr(start + name.size()));
}

}  // namespace

std::string without_private_text(Listing listing, std::string_view shape) {
  // Most skipped lines are of the JVM's debug levels, and these need no dictionary.
  if (listing == Listing::skipped && is_of_gc_tags(shape)) return std::string(shape);
  if (listing == Listing::novelties) return novelty_shape(shape);
  const bool is_of_a_line =
      listing == Listing::unparsed || (listing == Listing::skipped && shape.starts_with('['));
  return is_of_a_line && shape != "(other shapes)" ? line_shape(shape) : std::string(shape);
}

}  // namespace gcsmith
