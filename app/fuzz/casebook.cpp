#include "app/fuzz/casebook.h"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {

void Casebook::add_known(std::string_view text, std::string_view file_name) {
  std::int64_t number = 0;
  for (const std::string_view line : split(without_byte_order_mark(text), '\n')) {
    ++number;
    std::istringstream in(std::string(line.substr(0, line.find('#'))));
    Tags tags(std::istream_iterator<std::string>(in), {});
    if (tags.empty()) continue;
    const std::string fault = tags.front().substr(0, tags.front().size() - 1);
    const bool is_a_fault =
        fault == "wrong" || fault == "refusal" || fault == "hang" || fault.starts_with("crash");
    if (!tags.front().ends_with(':') || !is_a_fault || tags.size() < 2)
      throw InputError("{}:{}: expected a line of findings.txt, such as 'wrong: kind:full'", file_name,
                       number);
    tags.erase(tags.begin());
    cases_.push_back({fault, evidence_.traits_of(tags)});
  }
}

void Casebook::add_failure(const std::string& fault, const Profile& profile) {
  constexpr std::size_t most_kept = 5000;
  if (failures_[fault].size() < most_kept) failures_[fault].push_back(profile);
}

const Case* Casebook::explain(const std::string& fault, const Profile& profile) const {
  const auto found = std::ranges::find_if(
      cases_, [&](const Case& each) { return each.fault == fault && shows(profile, each.cause); });
  return found == cases_.end() ? nullptr : &*found;
}

std::vector<const Profile*> Casebook::open_failures(const Case& each) const {
  std::vector<const Profile*> open{&each.profile};
  if (const auto same = failures_.find(each.fault); same != failures_.end()) {
    for (const Profile& profile : same->second) {
      if (explain(each.fault, profile) == nullptr) open.push_back(&profile);
    }
  }
  return open;
}

bool Casebook::admit(Case each) {
  const bool is_new = explain(each.fault, each.profile) == nullptr;
  if (is_new) each.cause = evidence_.cause_of(each.fault, each.profile, open_failures(each));
  (is_new ? cases_ : joined_).push_back(std::move(each));
  return is_new;
}

bool Casebook::add_shrunk(Failure failure) {
  Profile profile = profile_of(failure.log);
  std::string fault = failure.verdict.fault;
  return admit({std::move(fault), {}, std::move(failure), std::move(profile)});
}

void Casebook::reconsider() {
  std::deque<Case> all = std::exchange(cases_, {});
  std::ranges::move(std::exchange(joined_, {}), std::back_inserter(all));
  // A cause that was drawn too narrowly is swallowed by a wider one that comes before it.
  for (Case& each : all) {
    each.failures = std::ranges::count_if(failures_[each.fault], [&](const Profile& profile) {
      return each.cause.any() && shows(profile, each.cause);
    });
  }
  std::ranges::stable_sort(all, std::greater{},
                           [](const Case& each) { return std::pair(!each.example, each.failures); });
  for (Case& each : all) {
    if (each.example) {
      admit(std::move(each));
    } else {
      cases_.push_back(std::move(each));
    }
  }
  for (Case& each : cases_)
    each.failures = std::ranges::count_if(failures_[each.fault],
                                          [&](const Profile& profile) { return shows(profile, each.cause); });
}

std::string Casebook::key_of(const Case& each) const {
  return fmt::format("{}: {}", each.fault, fmt::join(evidence_.names_of(each.cause), " "));
}

}  // namespace gcsmith
