#pragma once

// Prints a log with its explanations. Lines and comments may come some way apart, and are put in order here.

#include <set>

#include "emitters/explain/advice.h"
#include "emitters/explain/commentary.h"
#include "emitters/explain/glossary.h"
#include "emitters/explain/recent_lines.h"
#include "sim/summary.h"

namespace gcsmith {

struct WalkthroughStyle {
  Language language = Language::en;
  bool has_colour = false;
  std::int64_t only_line = 0;  // 0: all of them
};

class Walkthrough {
 public:
  Walkthrough(ByteSink& out, RecentLines& lines, const WalkthroughStyle& style);

  void add_line(const LineAnatomy& line);
  void add_comment(std::int64_t line, Comment comment);
  // Prints what is still held.
  void finish();
  void print_note(std::string_view key);
  void print_diagnosis(const Summary& summary, const WordedDiagnosis& diagnosis);

  [[nodiscard]] const Phrasebook& words() const { return words_; }

 private:
  void print_up_to(std::int64_t line);
  void print_comment(const Comment& comment);
  void print_line(std::int64_t number, const std::vector<Fragment>& fragments);
  void print_fields(const Fragment& fragment, const Gloss& gloss);
  void add_repeat(std::int64_t number, const std::vector<Fragment>& fragments);
  void end_repeats();
  [[nodiscard]] bool is_new(const Fragment& fragment) const;
  [[nodiscard]] std::string styled(std::string_view code, std::string_view text) const;

  ByteSink& out_;
  RecentLines& lines_;
  WalkthroughStyle style_;
  Phrasebook words_;
  Glossary glossary_;
  std::string text_;
  std::map<std::int64_t, std::vector<Fragment>> fragments_;
  std::multimap<std::int64_t, Comment> comments_;
  std::int64_t printed_ = 0, first_repeat_ = 0, last_repeat_ = 0;
  std::vector<std::string_view> repeated_titles_;
  std::set<std::string, std::less<>> explained_;
};

}  // namespace gcsmith
