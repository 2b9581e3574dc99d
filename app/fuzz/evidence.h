#pragma once

// Finds the cause of a failure: the few traits that failing logs share, and that logs which were read rightly
// do not have.

#include <bitset>
#include <map>
#include <unordered_set>

#include "app/fuzz/excerpt.h"

namespace gcsmith {

using Traits = std::bitset<320>;
// For each distinct event of a log, its traits and the log's.
using Profile = std::vector<Traits>;

bool shows(const Profile& profile, const Traits& cause);

class Evidence {
 public:
  // Throws InputError if there are too many different ones.
  Traits traits_of(const Tags& tags);
  Profile profile_of(const Tags& setting, const std::vector<Tags>& events);
  // In alphabetical order.
  [[nodiscard]] Tags names_of(const Traits& traits) const;

  // Of a log that the parser got through, with right answers or wrong ones.
  void add_reading(const Profile& profile, bool is_right);
  // Of the traits of a shrunk log, those that best tell `failures` from the successes.
  [[nodiscard]] Traits cause_of(std::string_view fault, const Profile& shrunk,
                                const std::vector<const Profile*>& failures) const;

 private:
  [[nodiscard]] Traits proven_cause(std::string_view fault, const Traits& shrunk) const;

  std::map<std::string, std::size_t> numbers_;
  std::unordered_set<Traits> read_, read_rightly_;
};

}  // namespace gcsmith
