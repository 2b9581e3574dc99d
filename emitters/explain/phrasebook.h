#pragma once

// The teaching texts, which are data in texts/.

#include <map>
#include <string>

#include "sim/quantity.h"
#include "sim/vocabulary.h"

namespace gcsmith {

enum class Language : std::uint8_t { en, zh };
template <>
inline constexpr auto names_of<Language> = words("en", "zh");

// The lines of texts/NAME.txt that are neither blank nor comments.
std::vector<std::string_view> text_lines(std::string_view name);
// Split at " | ".
std::vector<std::string_view> cells_of(std::string_view line);

using Dictionary = std::map<std::string_view, std::string_view, std::less<>>;
// Of a file whose lines are "keys | English | Chinese", with ";" between keys.
Dictionary read_dictionary(std::string_view name, Language language);

std::vector<std::string> each_in_words(const Quantities& figures);

class Phrasebook {
 public:
  explicit Phrasebook(Language language);

  // The key must be one of sentences.txt or diagnosis.txt.
  [[nodiscard]] std::string say(std::string_view key, const Quantities& figures = {}) const;
  [[nodiscard]] std::string say_with(std::string_view key, const std::vector<std::string>& parts) const;
  [[nodiscard]] Language language() const { return language_; }
  [[nodiscard]] const Dictionary& sentences() const { return sentences_; }
  [[nodiscard]] std::string_view comma() const { return language_ == Language::zh ? "，" : ", "; }
  [[nodiscard]] std::string_view colon() const { return language_ == Language::zh ? "：" : ": "; }
  // Between sentences.
  [[nodiscard]] std::string_view blank() const { return language_ == Language::zh ? "" : " "; }

 private:
  Language language_;
  Dictionary sentences_;
};

}  // namespace gcsmith
