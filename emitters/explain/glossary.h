#pragma once

// What each record and each of its fields means.

#include <deque>

#include "emitters/explain/phrasebook.h"
#include "emitters/records/fragment.h"

namespace gcsmith {

struct Topic {
  std::string_view title, explanation;
  bool is_minor = false;  // of stamps and brackets, which say nothing of what a line is about
};

struct Gloss {
  const Topic* topic = nullptr;          // null if the wording is not known
  std::vector<std::string_view> labels;  // empty for a field that has no text of its own
};

class Glossary {
 public:
  explicit Glossary(Language language);

  [[nodiscard]] Gloss gloss(const Fragment& fragment) const;
  // What a word such as "ParNew" means, or nothing.
  [[nodiscard]] std::string_view term(std::string_view word) const;

 private:
  struct Entry {
    const Topic* topic;
    std::vector<std::string_view> labels;
  };

  void add_wording(std::string_view line);
  [[nodiscard]] const Entry* find(std::string_view wording) const;
  [[nodiscard]] Gloss gloss_element(std::string_view tag) const;

  Dictionary labels_, terms_, attributes_;
  std::deque<Topic> topics_;
  std::map<std::string_view, Entry, std::less<>> whole_, beginnings_;
};

}  // namespace gcsmith
