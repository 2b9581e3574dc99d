#pragma once

#include <memory>

#include "emitters/log_writer.h"
#include "emitters/unified/channels.h"
#include "emitters/unified/decorators.h"

namespace gcsmith {

// One about the old logging flags, which the JVM writes while it still reads its options.
struct OptionWarning {
  std::string text;
  Decorators decorators;  // those that the output had by then
};

struct UnifiedOptions {
  CollectorKind collector = CollectorKind::unknown;
  Channels channels;
  Channels on_any_output;  // the JVM times a pause or a phase only if some output shows its end
  Decorators decorators;
  std::vector<OptionWarning> option_warnings;
  std::uint64_t seed = 0;
};

// One -Xlog output of JDK 9 and later.
std::unique_ptr<LogWriter> make_unified_writer(const UnifiedOptions& options, ByteSink& sink);

WantedNotes notes_for(const Channels& channels);

}  // namespace gcsmith
