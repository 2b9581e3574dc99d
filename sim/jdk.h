#pragma once

#include <array>
#include <limits>

namespace gcsmith {

inline constexpr int oldest_jdk = 6;
inline constexpr int newest_jdk = 25;
// Those with flags of their own in the catalogue. The others borrow from their neighbours.
inline constexpr std::array catalogued_jdks{6, 7, 8, 9, 10, 11, 17, 20, 21, 22, 23, 24, 25};

// What differs between JDKs sits in tables whose rows begin with `since`, in rising order.
template <class Table>
constexpr const auto& row_for(int jdk, const Table& table) {
  const auto* found = &table.front();
  for (const auto& row : table) {
    if (row.since <= jdk) found = &row;
  }
  return *found;
}

// The releases that have some rule or wording.
struct Releases {
  int since = 0, until = std::numeric_limits<int>::max();

  [[nodiscard]] constexpr bool has(int jdk) const { return since <= jdk && jdk <= until; }
};

constexpr bool has_perm_gen(int jdk) { return jdk < 8; }
constexpr bool has_unified_logging(int jdk) { return jdk >= 9; }

}  // namespace gcsmith
