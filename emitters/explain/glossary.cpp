#include "emitters/explain/glossary.h"

#include "sim/text.h"

namespace gcsmith {

Glossary::Glossary(Language language)
    : labels_(read_dictionary("labels", language)), terms_(read_dictionary("terms", language)) {
  for (const std::string_view line : text_lines("attributes")) {
    const std::vector<std::string_view> names = split(line, ' ');
    for (const std::string_view name : std::span(names).subspan(1))
      attributes_[name] = labels_.at(names.front());
  }
  for (const std::string_view line : text_lines("records")) {
    if (line.starts_with("@ ")) {
      const std::vector<std::string_view> cells = cells_of(line.substr(2));
      topics_.push_back({cells.at(index_of(language)), cells.at(2 + index_of(language)), topics_.empty()});
    } else {
      add_wording(line);
    }
  }
}

void Glossary::add_wording(std::string_view line) {
  constexpr std::string_view arrow = " =>";
  constexpr std::string_view goes_on = "…";
  const std::string_view wording = line.substr(0, line.rfind(arrow));
  Entry entry{&topics_.back()};
  for (const std::string_view key : split(line.substr(wording.size() + arrow.size()), ' ')) {
    if (key.empty()) continue;
    const std::size_t star = key.find('*');
    const std::string_view label = key == "_" ? "" : labels_.at(key.substr(0, star));
    entry.labels.insert(entry.labels.end(),
                        star == std::string_view::npos ? 1 : static_cast<std::size_t>(key.back() - '0'),
                        label);
  }
  if (wording.ends_with(goes_on)) {
    beginnings_[wording.substr(0, wording.size() - goes_on.size())] = std::move(entry);
  } else {
    whole_[wording] = std::move(entry);
  }
}

const Glossary::Entry* Glossary::find(std::string_view wording) const {
  if (const auto found = whole_.find(wording); found != whole_.end()) return &found->second;
  for (; !wording.empty(); wording.remove_suffix(1)) {
    if (const auto found = beginnings_.find(wording); found != beginnings_.end()) return &found->second;
  }
  return nullptr;
}

Gloss Glossary::gloss_element(std::string_view tag) const {
  const std::vector<std::string_view> parts = split(tag.substr(0, tag.size() - 1), ' ');
  const Entry* const entry = find(parts.front());
  Gloss gloss{entry == nullptr ? nullptr : entry->topic};
  for (const std::string_view attribute : std::span(parts).subspan(1)) {
    const std::string_view name = attribute.substr(0, attribute.find('='));
    auto label = attributes_.find(std::string(parts.front().substr(1)).append(".").append(name));
    if (label == attributes_.end()) label = attributes_.find(name);
    gloss.labels.push_back(label == attributes_.end() ? "" : label->second);
  }
  return gloss;
}

Gloss Glossary::gloss(const Fragment& fragment) const {
  const std::string_view wording = trimmed(fragment.wording);
  if (!fragment.decorator.empty()) return {&topics_.front(), {labels_.at(fragment.decorator)}};
  if (wording.starts_with('<')) return gloss_element(wording);
  if (wording.empty()) return {&topics_.front()};
  // A date, an uptime and the letter of a generation are worded alike.
  if (wording == "{}:" && !fragment.values.empty()) {
    const std::string& value = fragment.values.front();
    return {&topics_.front(),
            {labels_.at(value.size() == 1                      ? "gen"
                        : value.find('T') != std::string::npos ? "time"
                                                               : "uptime")}};
  }
  const Entry* const entry = find(wording);
  return entry == nullptr ? Gloss{} : Gloss{entry->topic, entry->labels};
}

std::string_view Glossary::term(std::string_view word) const {
  const auto found = terms_.find(trimmed(word));
  return found == terms_.end() ? "" : found->second;
}

}  // namespace gcsmith
