#pragma once

#include <array>

namespace gcsmith {

inline constexpr std::array modelled_jdks{6, 7, 8, 11, 17, 21, 25};

// What differs between JDKs sits in tables whose rows begin with `since`, in rising order.
template <class Table>
constexpr const auto& row_for(int jdk, const Table& table) {
  const auto* found = &table.front();
  for (const auto& row : table) {
    if (row.since <= jdk) found = &row;
  }
  return *found;
}

constexpr bool has_perm_gen(int jdk) { return jdk < 8; }
constexpr bool has_unified_logging(int jdk) { return jdk >= 9; }

}  // namespace gcsmith
