#include "validators/read/grammar.h"

namespace gcsmith {

void Grammar::add(std::string_view prefix, Apply apply) { rules_.push_back({prefix, std::move(apply)}); }

const char* Grammar::search(const char* text, bool starts_line, Guess& guess) const {
  std::swap(guess.first, guess.second);
  if (const char* end = rules_[guess.first].apply(text, starts_line)) return end;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    const Rule& rule = rules_[index];
    if (index == guess.first || index == guess.second || (!rule.prefix.empty() && rule.prefix[0] != *text))
      continue;
    if (const char* end = rule.apply(text, starts_line)) {
      guess.first = static_cast<std::uint16_t>(index);
      return end;
    }
  }
  return nullptr;
}

}  // namespace gcsmith
