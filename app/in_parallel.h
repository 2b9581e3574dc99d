#pragma once

#include <cstddef>
#include <functional>

namespace gcsmith {

// The cores that this process may use.
std::size_t usable_cores();

// Calls `work` with each index below `count`, and the number of the job that does it. The first exception
// ends the work, and is passed on.
void in_parallel(std::size_t count, std::size_t jobs,
                 const std::function<void(std::size_t index, std::size_t job)>& work);

}  // namespace gcsmith
