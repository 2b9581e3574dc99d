#include "app/fuzz/evidence.h"

#include <bit>

#include "sim/input_error.h"

namespace gcsmith {
namespace {

// A subset of the traits of one event.
using Mask = std::uint64_t;

// How much a trait says. Of two causes that fit equally, that with the more telling traits is taken.
int vagueness(std::string_view name) {
  constexpr auto by_rank =
      words("hazard:", "nested:", "kind:", "log:", "collector:", "dialect:", "logging:", "with",
            "role:", "cause:", "jdk:from", "jdk:before", "jdk:", "pause:", "flag:");
  const auto* const rank =
      std::ranges::find_if(by_rank, [&](std::string_view start) { return name.starts_with(start); });
  return name.find(':') == std::string_view::npos ? 0 : static_cast<int>(rank - by_rank.begin()) + 1;
}

class Search {
 public:
  struct Trait {
    std::size_t number;
    int vagueness;
  };
  struct Best {
    Traits cause;
    double score = -1;
  };

  Search(std::vector<Trait> traits, const std::vector<Traits>& successes,
         const std::vector<const Profile*>& failures, Best& best)
      : traits_(std::move(traits)), best_(best) {
    std::map<Mask, double> counts;
    for (const Traits& success : successes) ++counts[mask_of(success)];
    successes_.assign(counts.begin(), counts.end());
    std::ranges::stable_sort(successes_, std::greater{},
                             [](const auto& each) { return std::popcount(each.first); });
    for (const Profile* failure : failures) {
      std::vector<Mask>& masks = failures_.emplace_back();
      for (const Traits& event : *failure) masks.push_back(mask_of(event));
    }
  }

  // Tries every set of up to four traits that could still win.
  void run() {
    std::vector<std::pair<Mask, int>> level{{0, 0}};
    for (int size = 1; size <= 4; ++size) {
      std::vector<std::pair<Mask, int>> next;
      for (const auto& [smaller, its_cost] : level) {
        for (auto index = static_cast<std::size_t>(std::bit_width(smaller)); index < traits_.size();
             ++index) {
          const std::pair cause(smaller | Mask{1} << index, its_cost + 100 + traits_[index].vagueness);
          if (consider(cause.first, cause.second)) next.push_back(cause);
        }
      }
      level = std::move(next);
    }
  }

 private:
  [[nodiscard]] Mask mask_of(const Traits& all) const {
    Mask mask = 0;
    for (std::size_t index = 0; index < traits_.size(); ++index)
      mask |= Mask{all[traits_[index].number]} << index;
    return mask;
  }

  // Returns whether a narrower cause might do better.
  bool consider(Mask cause, int cost) {
    const auto has_it = [cause](Mask mask) { return (mask & cause) == cause; };
    const auto failed = static_cast<double>(std::ranges::count_if(
        failures_, [&](const auto& masks) { return std::ranges::any_of(masks, has_it); }));
    // The share of failures, as if three more logs had been read rightly for each trait: with enough traits,
    // any failure can be fenced off by chance.
    const auto score = [&](double succeeded) { return failed / (failed + succeeded + cost * 0.03); };
    if (score(0) <= best_.score) return false;
    double succeeded = 0;
    for (const auto& [mask, count] : successes_) {
      if (!has_it(mask)) continue;
      succeeded += count;
      if (score(succeeded) <= best_.score) return true;
    }
    best_ = {{}, score(succeeded)};
    for (std::size_t index = 0; index < traits_.size(); ++index)
      best_.cause[traits_[index].number] = (cause >> index & 1U) != 0;
    return succeeded > 0;
  }

  std::vector<Trait> traits_;
  std::vector<std::pair<Mask, double>> successes_;
  std::vector<std::vector<Mask>> failures_;
  Best& best_;
};

}  // namespace

bool shows(const Profile& profile, const Traits& cause) {
  return std::ranges::any_of(profile, [&](const Traits& event) { return (event & cause) == cause; });
}

Traits Evidence::traits_of(const Tags& tags) {
  Traits traits;
  for (const std::string& tag : tags) {
    const std::size_t number = numbers_.try_emplace(tag, numbers_.size()).first->second;
    if (number >= traits.size())
      throw InputError("there are more than {} different traits, the last being '{}'", traits.size(), tag);
    traits.set(number);
  }
  return traits;
}

Profile Evidence::profile_of(const Tags& setting, const std::vector<Tags>& events) {
  const Traits shared = traits_of(setting);
  Profile profile;
  for (const Tags& event : events) {
    const Traits traits = shared | traits_of(event);
    if (std::ranges::find(profile, traits) == profile.end()) profile.push_back(traits);
  }
  return profile;
}

Tags Evidence::names_of(const Traits& traits) const {
  Tags names;
  for (const auto& [name, number] : numbers_) {
    if (traits[number]) names.push_back(name);
  }
  return names;
}

void Evidence::add_reading(const Profile& profile, bool is_right) {
  constexpr std::size_t most_kept = 200'000;
  if (read_.size() >= most_kept) return;
  read_.insert(profile.begin(), profile.end());
  if (is_right) read_rightly_.insert(profile.begin(), profile.end());
}

// Shrinking takes a hazard away first, so one that is left is needed. Where it strikes is chance, which
// would split one cause into many.
Traits Evidence::proven_cause(std::string_view fault, const Traits& shrunk) const {
  Traits proven;
  Traits dialect;
  for (const auto& [name, number] : numbers_) {
    if (name.starts_with("hazard:") || (fault == "refusal" && name == "log:no-pause")) proven.set(number);
    if (name.starts_with("dialect:")) dialect.set(number);
  }
  return (proven & shrunk).any() ? (proven | dialect) & shrunk : Traits{};
}

Traits Evidence::cause_of(std::string_view fault, const Profile& shrunk,
                          const std::vector<const Profile*>& failures) const {
  if (const Traits proven = proven_cause(fault, shrunk.front()); proven.any()) return proven;
  // That a log without pauses was read says nothing of one that has some.
  const auto no_pause = numbers_.find("log:no-pause");
  std::vector<Traits> successes;
  std::ranges::copy_if(
      fault == "wrong" ? read_rightly_ : read_, std::back_inserter(successes), [&](const Traits& each) {
        return no_pause == numbers_.end() || !each[no_pause->second] || shrunk.front()[no_pause->second];
      });
  Search::Best best;
  for (const Traits& event : shrunk) {
    std::vector<Search::Trait> traits;
    for (const auto& [name, number] : numbers_) {
      if (event[number] && traits.size() < std::numeric_limits<Mask>::digits)
        traits.push_back({number, vagueness(name)});
    }
    Search(std::move(traits), successes, failures, best).run();
  }
  return best.cause;
}

}  // namespace gcsmith
