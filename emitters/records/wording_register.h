#pragma once

// Every wording that some writer can print. It fills itself as the program starts, so coverage has no list to
// keep up.

#include <vector>

#include "emitters/records/pattern.h"

namespace gcsmith {

// By their numbers, which differ from build to build.
const std::vector<const Wording*>& written_wordings();
std::size_t register_wording(const Wording& wording);

template <class P>
inline const std::size_t wording_number = register_wording(P::wording);

using WordingMarks = std::array<bool, 1024>;

}  // namespace gcsmith
