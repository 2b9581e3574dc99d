#pragma once

// Tells a JVM's own words from an application's, in the parts of a GC log that may hold any text. A word is
// private unless it is known to be a JVM's.

#include <set>
#include <string>
#include <string_view>

namespace gcsmith {

class WordSet {
 public:
  // Each run of letters in the text.
  void learn(std::string_view text);
  [[nodiscard]] bool has(std::string_view word) const { return words_.contains(word); }

 private:
  std::set<std::string, std::less<>> words_;
};

// How much of the text comes before the first name, path or address in it. `more` are also a JVM's words.
std::size_t jvm_text_length(std::string_view text, const WordSet& more = {});

}  // namespace gcsmith
