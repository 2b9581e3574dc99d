#pragma once

#include <memory>

#include "emitters/log_writer.h"

namespace gcsmith {

// If the sink rotates, a new file begins after each so many cycles.
std::unique_ptr<LogWriter> make_openj9_writer(std::int64_t cycles_per_file, ByteSink& sink);

}  // namespace gcsmith
