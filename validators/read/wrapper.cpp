#include "validators/read/wrapper.h"

#include <rapidjson/document.h>

#include <algorithm>
#include <cctype>

namespace gcsmith {
namespace {

bool is_of_a_word(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }
bool is_blank(char letter) { return letter == ' '; }

// Takes a run of letters and digits, a run of blanks, or one other character; and gives its class.
char take_token(std::string_view& text) {
  const char first = text.front();
  auto* const goes_on = is_of_a_word(first) ? is_of_a_word : is_blank(first) ? is_blank : nullptr;
  text.remove_prefix(1);
  while (goes_on != nullptr && !text.empty() && goes_on(text.front())) text.remove_prefix(1);
  return is_of_a_word(first) ? 'a' : first;
}

}  // namespace

std::optional<Wrapper> Wrapper::of_json(std::string_view line) {
  Wrapper json;
  return json.unwrap_json(line) ? std::optional(json) : std::nullopt;
}

Wrapper Wrapper::of_prefix(std::string_view prefix) {
  Wrapper wrapper;
  wrapper.prefix_ = prefix;
  return wrapper;
}

std::optional<Wrapper::Content> Wrapper::unwrap_json(std::string_view line) {
  if (!line.starts_with('{')) return std::nullopt;
  text_ = line;
  rapidjson::Document record;
  if (record.ParseInsitu<rapidjson::kParseIterativeFlag>(text_.data()).HasParseError()) return std::nullopt;
  for (const char* key : {"log", "MESSAGE"}) {
    if (!record.HasMember(key)) continue;
    const rapidjson::Value& member = record[key];
    if (!member.IsString()) continue;
    std::string_view text(member.GetString(), member.GetStringLength());
    // Docker ends each line that is whole, and cuts long ones into parts.
    const bool is_whole = text.ends_with('\n');
    if (is_whole) text.remove_suffix(1);
    return Content{text, !is_whole && record.HasMember("stream") && record.HasMember("time")};
  }
  return std::nullopt;
}

std::optional<Wrapper::Content> Wrapper::unwrap(std::string_view line) {
  if (is_json()) return unwrap_json(line);
  const std::size_t solid = prefix_.find_last_not_of(' ') + 1;
  std::string_view rest = line;
  for (std::string_view model = std::string_view(prefix_).substr(0, solid); !model.empty();) {
    if (rest.empty() || take_token(model) != take_token(rest)) return std::nullopt;
  }
  // Blanks beyond the prefix's own are the line's indent.
  const std::size_t blanks = std::min({rest.find_first_not_of(' '), rest.size(), prefix_.size() - solid});
  if (blanks < prefix_.size() - solid && blanks < rest.size() && rest[blanks] != '\r') return std::nullopt;
  rest.remove_prefix(blanks);
  const std::string_view prefix = line.substr(0, line.size() - rest.size());
  return Content{rest, prefix.ends_with(" stdout P ") || prefix.ends_with(" stderr P ")};
}

}  // namespace gcsmith
