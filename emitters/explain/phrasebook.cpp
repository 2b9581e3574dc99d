#include "emitters/explain/phrasebook.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include "sim/text.h"

namespace gcsmith {

std::vector<std::string_view> text_lines(std::string_view name) {
  using std::string_view_literals::operator""sv;
  static const Dictionary files{
#include "teaching_texts.inc"
  };
  std::vector<std::string_view> lines = split(files.at(name), '\n');
  std::erase_if(lines, [](std::string_view line) { return line.empty() || line.starts_with("//"); });
  return lines;
}

std::vector<std::string_view> cells_of(std::string_view line) {
  constexpr std::string_view bar = " | ";
  std::vector<std::string_view> cells;
  for (std::size_t end = line.find(bar); end != std::string_view::npos; end = line.find(bar)) {
    cells.push_back(line.substr(0, end));
    line.remove_prefix(end + bar.size());
  }
  cells.push_back(line);
  return cells;
}

Dictionary read_dictionary(std::string_view name, Language language) {
  Dictionary dictionary;
  for (const std::string_view line : text_lines(name)) {
    const std::vector<std::string_view> cells = cells_of(line);
    for (const std::string_view key : split(cells.front(), ';'))
      dictionary[key] = cells.at(1 + index_of(language));
  }
  return dictionary;
}

std::vector<std::string> each_in_words(const Quantities& figures) {
  std::vector<std::string> parts;
  for (const Quantity& figure : figures)
    parts.push_back(std::visit([](auto value) { return in_words(value); }, figure));
  return parts;
}

Phrasebook::Phrasebook(Language language)
    : language_(language), sentences_(read_dictionary("sentences", language)) {
  sentences_.merge(read_dictionary("diagnosis", language));
}

std::string Phrasebook::say(std::string_view key, const Quantities& figures) const {
  const std::vector<std::string> parts = each_in_words(figures);
  if (!parts.empty() && parts.front() == "1") {
    if (const std::string singular = std::string(key) + ".one"; sentences_.contains(singular))
      return say_with(singular, parts);
  }
  return say_with(key, parts);
}

std::string Phrasebook::say_with(std::string_view key, const std::vector<std::string>& parts) const {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const std::string& part : parts) arguments.push_back(part);
  return fmt::vformat(sentences_.at(key), arguments);
}

}  // namespace gcsmith
