#pragma once

#include <memory>

#include "emitters/log_writer.h"
#include "emitters/unified/channels.h"
#include "emitters/unified/decorators.h"

namespace gcsmith {

struct UnifiedOptions {
  CollectorKind collector = CollectorKind::unknown;
  Channels channels;
  Channels on_any_output;  // the JVM times a pause or a phase only if some output shows its end
  Decorators decorators;
  bool is_console = false;
  std::uint64_t seed = 0;
};

// One -Xlog output of JDK 9 and later.
std::unique_ptr<LogWriter> make_unified_writer(const UnifiedOptions& options, ByteSink& sink);

WantedNotes notes_for(const Channels& channels);

}  // namespace gcsmith
