// How UnifiedReader keeps a pause or a phase whose wording it does not know.

#include "emitters/unified/g1/patterns.h"
#include "emitters/unified/shenandoah/patterns.h"
#include "validators/read/shared_rules.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {
namespace {

using namespace field;

constexpr std::size_t npos = std::string_view::npos;

// A message as a title, perhaps sizes, and perhaps a time.
struct Parts {
  std::string_view title;
  Size before, after, capacity;
  Time duration;
};

Parts divide(std::string_view message) {
  static constexpr Pattern<" {}ms", Figure> time;
  static constexpr Pattern<" {}->{}({})", ProperSize, ProperSize, ProperSize> sizes;
  constexpr double longest_ms = 1e9;
  Parts parts{message.substr(0, message.find_last_not_of(" \t\r") + 1)};
  for (std::size_t at = message.find(' ', message.find_first_not_of(' ')); at != npos;
       at = message.find(' ', at + 1)) {
    if (at + 1 == message.size() || !is_digit(message[at + 1])) continue;
    decltype(time)::Fields figure;
    decltype(sizes)::Fields figures;
    if (!parts.duration && time.scan(message.data() + at, figure) != nullptr &&
        Figure::decode(figure[0]).number < longest_ms) {
      parts.duration = {Duration{std::llround(Figure::decode(figure[0]).number * 1e6)}, Precision::us};
    } else if (!parts.before && sizes.scan(message.data() + at, figures) != nullptr) {
      sizes.decode(figures, [&](auto... each) {
        std::tie(parts.before, parts.after, parts.capacity) = std::tie(each...);
      });
    } else {
      continue;
    }
    parts.title = parts.title.substr(0, at);
  }
  return parts;
}

CollectionKind kind_of(std::string_view title) {
  using enum CollectionKind;
  constexpr auto kinds =
      std::to_array<std::pair<std::string_view, CollectionKind>>({{"Young", young},
                                                                  {"Mixed", young},
                                                                  {"Full", full},
                                                                  {"Remark", remark},
                                                                  {"Cleanup", cleanup},
                                                                  {"Mark Start", mark_start},
                                                                  {"Mark End", mark_end},
                                                                  {"Relocate Start", relocate_start}});
  for (const auto& [name, kind] : kinds) {
    if (title.starts_with(name)) return kind;
  }
  for (std::size_t index = 0; index < unified::sh::pause_titles.size(); ++index) {
    if (title.starts_with(unified::sh::pause_titles[index])) return unified::sh::pause_kind(index);
  }
  return other;
}

}  // namespace

// The parentheses that it knows are taken for what they always were.
Collection& UnifiedReader::novel_pause(std::string_view title) {
  const CollectionKind kind = kind_of(title);
  const bool had_cycles_only = has_cycles_only_;
  Collection& pause = kind <= CollectionKind::full ? unfinished_collection()
                      : is_marking(kind)           ? marking_pause(kind)
                                                   : cycle_pause(kind, tag_);
  has_cycles_only_ = had_cycles_only;
  pause.kind = kind;
  for (std::size_t at = title.find(" ("); at != npos; at = title.find(" (", at + 1)) {
    const std::string_view word =
        title.substr(at + 2, std::min(title.find(") ", at), title.size() - 1) - at - 2);
    const auto* const role = std::ranges::find(unified::role_names, word);
    if (role != unified::role_names.end())
      pause.role = static_cast<Role>(role - unified::role_names.begin() + 1);
    if (cause_named(word) != Cause::other) pause.cause = cause_named(word);
    pause.evacuation_failed |= word.starts_with("Evacuation Failure");
  }
  return pause;
}

const char* UnifiedReader::read_novelty(std::string_view message) {
  constexpr std::string_view pause_opens = "Pause ";
  constexpr std::size_t longest = 1000;
  if (grammar_.has_read_some() || !id_ || message.size() > longest) return nullptr;
  const Parts parts = divide(message);
  const bool is_pause = message.starts_with(pause_opens);
  // A start line has no figures; one that has some was cut.
  const bool starts =
      !parts.duration && !grammar_.has_run_out() && parts.title.find("->") == npos && !parts.before;
  if (is_pause && parts.title.size() > pause_opens.size() && (parts.duration || starts)) {
    Collection& pause = novel_pause(parts.title.substr(pause_opens.size()));
    if (starts) {
      pause.start = events_.now;
    } else {
      end_pause(pause, parts.before, parts.after, parts.capacity, parts.duration);
      Collection& last = events_.collections().back();
      if (pause.kind == CollectionKind::young && &last != &pause && last.kind == CollectionKind::full)
        last.nested = true;
    }
  } else if (message.starts_with("Concurrent ") && (parts.duration || starts)) {
    add_work(PhaseKind::other, !starts, tag_).duration = parts.duration;
  } else if (!parts.duration || !message.substr(0, message.find_last_not_of(" \t\r") + 1).ends_with("ms") ||
             tags_.find("phases") == npos) {
    return nullptr;
  }
  events_.ledger.novelty(events_.line, is_pause ? "pause" : "phase", parts.title);
  return message.data() + message.size();
}

}  // namespace gcsmith
