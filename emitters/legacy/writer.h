#pragma once

#include <memory>

#include "emitters/legacy/options.h"
#include "emitters/log_writer.h"

namespace gcsmith {

// The log of JDK 8.
std::unique_ptr<LogWriter> make_legacy_writer(LegacyOptions options, ByteSink& sink);

}  // namespace gcsmith
