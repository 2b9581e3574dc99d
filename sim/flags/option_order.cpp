#include "sim/flags/option_order.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/flags/option_kinds.h"

namespace gcsmith {
namespace {

// catalina.sh runs `java $JAVA_OPTS $CATALINA_OPTS`.
constexpr std::string_view tomcats_first = "JAVA_OPTS";
constexpr std::string_view tomcats_last = "CATALINA_OPTS";

// What an option sets, if a later one can replace it, and to what.
std::map<std::string, std::string> settings_of(const std::string& given) {
  const std::string option = modern_spelling(given);
  if (const std::string_view flag = flag_name(option); !flag.empty()) {
    const std::size_t equals = option.find('=');
    return {{std::string(flag), equals == std::string::npos ? option : option.substr(equals + 1)}};
  }
  if (!may_bear_on_gc(option) || option.size() < 5) return {};
  const std::string value = option.substr(4);
  if (option.starts_with("-Xmx")) return {{"MaxHeapSize", value}};
  if (option.starts_with("-Xms")) return {{"InitialHeapSize", value}, {"MinHeapSize", value}};
  if (option.starts_with("-Xmn")) return {{"NewSize", value}, {"MaxNewSize", value}};
  if (option.starts_with("-Xlog:") || option.starts_with("-Xgc:") || option.starts_with("-verbose") ||
      is_unrelated_to_gc(8, option))
    return {};
  return {{option.substr(0, option.find_first_of(":0123456789")), option}};
}

struct Choice {
  std::string_view list, option;
  std::string value;
};

void remark_on_disagreements(const std::vector<OptionList>& lists, std::vector<std::string>& remarks) {
  // Going backwards, the first choice that is met for a setting is the one that wins.
  std::map<std::string, Choice> winners;
  for (std::size_t index = lists.size(); index-- > 0;) {
    const OptionList& list = lists[index];
    std::map<std::string, Choice> choices;
    for (const std::string& option : list.options) {
      for (const auto& [setting, value] : settings_of(option)) choices[setting] = {list.name, option, value};
    }
    for (const auto& [setting, choice] : choices) {
      const Choice& winner = winners.try_emplace(setting, choice).first->second;
      if (winner.value == choice.value || (choice.list == tomcats_first && winner.list == tomcats_last))
        continue;
      std::string remark = fmt::format(
          "nothing here says whether {} or {} comes last; {} is taken to override {}, so add the java "
          "command to be sure",
          choice.list, winner.list, without_private_text(winner.option), without_private_text(choice.option));
      if (std::ranges::find(remarks, remark) == remarks.end()) remarks.push_back(std::move(remark));
    }
  }
}

}  // namespace

std::vector<std::string> in_likely_order(std::vector<OptionList> lists, std::vector<std::string>& remarks) {
  const auto first = std::ranges::find(lists, tomcats_first, &OptionList::name);
  const auto last = std::ranges::find(lists, tomcats_last, &OptionList::name);
  if (first != lists.end() && last < first) std::rotate(last, first, first + 1);
  remark_on_disagreements(lists, remarks);
  std::vector<std::string> options;
  for (const OptionList& list : lists)
    options.insert(options.end(), list.options.begin(), list.options.end());
  return options;
}

}  // namespace gcsmith
