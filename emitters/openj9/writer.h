#pragma once

#include <memory>

#include "emitters/log_writer.h"

namespace gcsmith {

struct OpenJ9LogOptions {
  std::int64_t cycles_per_file = 0;  // if the sink rotates
  bool has_memory_limit = false;     // that of a container
};

std::unique_ptr<LogWriter> make_openj9_writer(const OpenJ9LogOptions& options, ByteSink& sink);

}  // namespace gcsmith
