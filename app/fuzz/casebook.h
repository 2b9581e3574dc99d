#pragma once

// The failures of a campaign, grouped by cause.

#include <deque>

#include "app/fuzz/evidence.h"
#include "app/fuzz/shrinker.h"

namespace gcsmith {

struct Case {
  std::string fault;
  Traits cause;
  std::optional<Failure> example;  // none for a known one
  Profile profile;                 // of the example
  std::int64_t failures = 0;
};

class Casebook {
 public:
  // Lines such as "wrong: evacuation-failed". Throws InputError with the file and the line.
  void add_known(std::string_view text, std::string_view file_name);

  Profile profile_of(const Excerpt& log) { return evidence_.profile_of(log.setting(), log.events()); }
  Evidence& evidence() { return evidence_; }
  void add_failure(const std::string& fault, const Profile& profile);
  // Returns whether its cause is a new one.
  bool add_shrunk(Failure failure);
  // Works each cause out again from all that is now known, and joins the cases that turn out to be one.
  void reconsider();

  // The case that explains that fault in such a log, or null.
  [[nodiscard]] const Case* explain(const std::string& fault, const Profile& profile) const;
  [[nodiscard]] bool explains(const Profile& profile) const {
    return std::ranges::any_of(cases_, [&](const Case& each) { return shows(profile, each.cause); });
  }
  [[nodiscard]] const std::deque<Case>& cases() const { return cases_; }
  // As a line of the file of known ones.
  [[nodiscard]] std::string key_of(const Case& each) const;

 private:
  // The failures with the same fault that no case in the book explains, and the example.
  [[nodiscard]] std::vector<const Profile*> open_failures(const Case& each) const;
  bool admit(Case each);

  Evidence evidence_;
  std::map<std::string, std::deque<Profile>> failures_;
  std::deque<Case> cases_, joined_;
};

}  // namespace gcsmith
