#include "sim/flags/lost_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sim/flags/argument_text.h"
#include "sim/flags/option_kinds.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int deepest_quoting = 8;

// Other programs have -X too, as in curl's -XPOST.
bool begins_gc_option(std::string_view text) {
  if (text.starts_with("-X"))
    return text.starts_with("-XX:") || (text.size() > 2 && text[2] >= 'a' && text[2] <= 'z');
  return text.starts_with("-verbose:gc") || text.starts_with("-verbosegc") ||
         (text.size() > 3 && may_bear_on_gc(text.substr(0, 4)));
}

// Where the next GC option or property begins, or the end.
std::size_t next_option_in(std::string_view word, std::size_t from) {
  for (std::size_t at = word.find('-', from); at != std::string_view::npos; at = word.find('-', at + 1)) {
    const bool is_inside_a_name = at > 0 && std::isalnum(static_cast<unsigned char>(word[at - 1])) != 0 &&
                                  !word.substr(0, at).ends_with("-J");
    if (!is_inside_a_name && (word.substr(at).starts_with("-D") || begins_gc_option(word.substr(at))))
      return at;
  }
  return word.size();
}

struct Found {
  std::vector<std::string> options;
  std::vector<std::string> properties;  // that hold some
};

bool holds_gc_option(std::string_view property) {
  for (std::size_t at = next_option_in(property, 1); at < property.size();
       at = next_option_in(property, at + 1)) {
    if (begins_gc_option(property.substr(at))) return true;
  }
  return false;
}

void search(std::string_view word, int depth, Found& found) {
  const bool is_property = word.substr(std::min(word.find_first_not_of("-J"), word.size())).starts_with('D');
  const std::size_t blank = word.find_first_of(blanks);
  // Below the first level, a blank after a property's name was in quotes, and so is part of its value.
  const std::string_view first = word.substr(0, blank);
  const bool may_be_one_value = (is_property || depth > 0) && first.find("-D") != std::string_view::npos;
  if (blank != std::string_view::npos && !may_be_one_value && depth < deepest_quoting) {
    for (const std::string& part : split_vm_options(word)) search(part, depth + 1, found);
    return;
  }
  for (std::size_t at = next_option_in(word, 0); at < word.size();) {
    if (word.substr(at).starts_with("-D")) {
      if (holds_gc_option(word.substr(at))) found.properties.emplace_back(word.substr(at));
      return;
    }
    const std::size_t next = next_option_in(word, at + 1);
    std::string_view option = word.substr(at, next - at);
    option = option.substr(0, option.find_first_of("< \t\r\n"));
    found.options.emplace_back(option.substr(0, option.find_last_not_of(",;\"')]}") + 1));
    at = next;
  }
}

}  // namespace

std::vector<std::string> gc_options_in(const std::string& word) {
  Found found;
  search(word, 0, found);
  return std::move(found.options);
}

void remark_on_lost_options(const std::vector<std::string>& words, const std::set<std::string>& applied,
                            std::vector<std::string>& remarks) {
  std::set<std::string> named;
  for (const std::string& remark : remarks) {
    for (std::size_t at = next_option_in(remark, 0); at < remark.size(); at = next_option_in(remark, at + 1))
      named.insert(remark.substr(at, remark.find(' ', at) - at));
  }
  Found found;
  for (const std::string& word : words) {
    if (word.starts_with("-D") || !applied.contains(word)) search(word, 0, found);
  }
  // The search cuts an odd option short, and must do the same to the applied ones to know them again.
  Found in_effect;
  for (const std::string& option : applied) search(option, 0, in_effect);
  const std::set<std::string> effective(in_effect.options.begin(), in_effect.options.end());

  std::vector<std::string> lost;
  for (const std::string& option : found.options) {
    if (effective.contains(option) || effective.contains(modern_spelling(option)) ||
        is_unrelated_to_gc(newest_jdk, option))
      continue;
    if (std::string name = without_private_text(option); named.insert(name).second)
      lost.push_back(std::move(name));
  }
  for (const std::string& property : found.properties) {
    if (named.insert(without_private_text(property)).second)
      remarks.push_back(remark_on_options_in_value(property));
  }
  if (!lost.empty())
    remarks.push_back(fmt::format("{} {} in the pasted text but not applied", fmt::join(lost, " "),
                                  lost.size() > 1 ? "are" : "is"));
}

std::string remark_on_options_in_value(const std::string& option) {
  return fmt::format("the value of {} seems to hold JVM options; java takes it as one value and applies none",
                     without_private_text(option));
}

}  // namespace gcsmith
