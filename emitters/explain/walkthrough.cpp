#include "emitters/explain/walkthrough.h"

#include <fmt/format.h>

#include "emitters/records/dates.h"
#include "sim/printable.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "33";
constexpr std::string_view cyan = "36";

// A log must not get to steer the terminal.
std::string harmless(std::string_view text) {
  constexpr std::size_t longest = 2000;
  return printable(text.substr(0, std::min(longest, text.find_last_not_of(" \r") + 1)));
}

// Such as the K of "{}K".
std::string_view unit_after(std::string_view wording, std::size_t field) {
  for (std::size_t index = 0; index <= field; ++index)
    wording.remove_prefix(std::min(wording.find("{}") + 2, wording.size()));
  const std::string_view unit = wording.substr(0, wording.find_first_not_of("BKMTms%"));
  return unit.size() <= 2 && (unit.size() == wording.size() ||
                              std::isalpha(static_cast<unsigned char>(wording[unit.size()])) == 0)
             ? unit
             : "";
}

// A date and an uptime have one wording.
std::string key_of(const Fragment& fragment) {
  const bool is_date = fragment.values.size() == 1 && fragment.values.front().size() == date_stamp_length;
  return fragment.wording + std::string(is_date ? "date" : "") + std::string(fragment.decorator);
}

}  // namespace

Walkthrough::Walkthrough(ByteSink& out, RecentLines& lines, const WalkthroughStyle& style)
    : out_(out), lines_(lines), style_(style), words_(style.language), glossary_(style.language) {}

std::string Walkthrough::styled(std::string_view code, std::string_view text) const {
  return style_.has_colour ? fmt::format("\033[{}m{}\033[0m", code, text) : std::string(text);
}

void Walkthrough::add_line(const LineAnatomy& line) {
  // A reader holds a pause back for fewer lines than this.
  constexpr std::int64_t lag = 5000;
  if (style_.only_line == 0 || line.number == style_.only_line) {
    std::vector<Fragment>& fragments = fragments_[line.number];
    fragments.insert(fragments.end(), line.fragments.begin(), line.fragments.end());
  }
  print_up_to(line.number - lag);
}

void Walkthrough::add_comment(std::int64_t line, Comment comment) {
  constexpr std::int64_t longest_pause = 300;
  if (style_.only_line != 0) {
    const bool is_nearer = comments_.empty() || line > comments_.begin()->first;
    if (line > style_.only_line || line < style_.only_line - longest_pause || !is_nearer) return;
    comments_.clear();
  }
  comments_.emplace(line, std::move(comment));
}

void Walkthrough::finish() {
  print_up_to(lines_.count());
  end_repeats();
  out_.write(std::exchange(text_, {}));
}

void Walkthrough::print_up_to(std::int64_t line) {
  constexpr std::size_t block = std::size_t{64} << 10U;
  while (printed_ < line) {
    if (++printed_ != style_.only_line && style_.only_line != 0) continue;
    for (; !comments_.empty() && comments_.begin()->first <= printed_; comments_.erase(comments_.begin()))
      print_comment(comments_.begin()->second);
    const auto known = fragments_.extract(printed_);
    print_line(printed_, known ? known.mapped() : std::vector<Fragment>{});
  }
  if (text_.size() > block) out_.write(std::exchange(text_, {}));
}

void Walkthrough::print_comment(const Comment& comment) {
  end_repeats();
  const bool is_first = explained_.insert(comment.kind).second;
  text_ += fmt::format("{}{}\n", is_first ? "\n" : "", styled(bold, comment.headline));
  for (const Remark& remark : comment.remarks) {
    if (explained_.insert(comment.kind + remark.key).second || !remark.is_routine)
      text_ += fmt::format("  - {}\n", remark.text);
  }
}

void Walkthrough::add_repeat(std::int64_t number, const std::vector<Fragment>& fragments) {
  if (first_repeat_ == 0) first_repeat_ = number;
  last_repeat_ = number;
  const auto mention = [this](std::string_view title) {
    if (std::ranges::count(repeated_titles_, title) == 0) repeated_titles_.push_back(title);
  };
  if (fragments.empty()) mention(words_.sentences().at("line.skipped"));
  for (const Fragment& fragment : fragments) {
    const Topic* const topic = fragment.decorator.empty() ? glossary_.gloss(fragment).topic : nullptr;
    if (topic != nullptr &&
        (!topic->is_minor || (repeated_titles_.empty() && &fragment == &fragments.back())))
      mention(topic->title);
  }
}

void Walkthrough::end_repeats() {
  if (first_repeat_ == 0) return;
  const std::string titles =
      fmt::format("{}", fmt::join(std::exchange(repeated_titles_, {}), words_.comma()));
  const std::string first = std::to_string(std::exchange(first_repeat_, 0));
  const std::string last = std::to_string(last_repeat_);
  text_ += fmt::format("        {}\n",
                       styled(dim, first == last ? words_.say_with("line.again", {first, titles})
                                                 : words_.say_with("lines.again", {first, last, titles})));
}

bool Walkthrough::is_new(const Fragment& fragment) const {
  return !explained_.contains(key_of(fragment)) ||
         std::ranges::any_of(fragment.values, [this](const std::string& value) {
           const std::string_view term = glossary_.term(value);
           return !term.empty() && !explained_.contains(term);
         });
}

void Walkthrough::print_fields(const Fragment& fragment, const Gloss& gloss) {
  for (std::size_t index = 0; index < std::min(fragment.values.size(), gloss.labels.size()); ++index) {
    const std::string value = harmless(trimmed(fragment.values[index]));
    const std::string_view term = glossary_.term(value);
    if (value.empty() || gloss.labels[index].empty()) continue;
    explained_.emplace(term);
    text_ += fmt::format(
        "          {} {}{}{}\n",
        styled(yellow, fmt::format("{:>18}", value + std::string(unit_after(fragment.wording, index)))),
        gloss.labels[index], term.empty() ? "" : " — ", term);
  }
}

void Walkthrough::print_line(std::int64_t number, const std::vector<Fragment>& fragments) {
  const std::string_view text = lines_.line(number);
  if (trimmed(text).empty() || (fragments.empty() && trimmed(text).starts_with("</"))) return;
  if (std::ranges::none_of(fragments, [this](const Fragment& each) { return is_new(each); }) &&
      (!fragments.empty() || !explained_.insert("line.skipped").second)) {
    add_repeat(number, fragments);
    return;
  }
  end_repeats();
  text_ += fmt::format("{:>6}  {}\n", number, styled(cyan, harmless(text)));
  if (fragments.empty()) text_ += fmt::format("        {}\n", styled(dim, words_.say("line.skipped")));
  // The fields of a pause are all labelled again where any part of it is new, but not the stamps.
  for (const Fragment& fragment : fragments) {
    const Gloss gloss = glossary_.gloss(fragment);
    if (gloss.topic == nullptr) text_ += fmt::format("        {}\n", words_.say("record.unknown"));
    if (gloss.topic != nullptr && !gloss.topic->is_minor &&
        explained_.emplace(gloss.topic->explanation).second)
      text_ += fmt::format("        {}{}{}\n", styled(bold, gloss.topic->title), words_.colon(),
                           gloss.topic->explanation);
    if (gloss.topic != nullptr && (!gloss.topic->is_minor || is_new(fragment) || gloss.labels.size() > 1))
      print_fields(fragment, gloss);
    explained_.insert(key_of(fragment));
  }
}

void Walkthrough::print_note(std::string_view key) { out_.write(fmt::format("\n{}\n", words_.say(key))); }

void Walkthrough::print_diagnosis(const Summary& summary, const WordedDiagnosis& diagnosis) {
  std::string text = fmt::format("{}{}\n", printed_ > 0 ? "\n" : "", styled(bold, words_.say("diagnosis")));
  if (summary.pause_count > 0)
    text += fmt::format("  {}\n", words_.say("diagnosis.overview",
                                             {summary.pause_count, summary.pause_total, summary.pause_max}));
  for (const std::string& remark : diagnosis.remarks) text += fmt::format("  {}\n", remark);
  for (const Advice& each : diagnosis.advice)
    text += fmt::format("\n  {}\n    {}\n    {} {}\n", styled(red, each.title), each.evidence,
                        words_.say("diagnosis.try"), each.remedy);
  out_.write(text);
}

}  // namespace gcsmith
