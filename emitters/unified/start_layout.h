#pragma once

#include "emitters/unified/decorated_text.h"
#include "emitters/unified/writer.h"

namespace gcsmith {

// The lines that the JVM writes before the application runs. Warnings about logging flags come first, on the
// outputs that are open by then.
void print_start(DecoratedText& log, const JvmStart& start, const UnifiedOptions& options);

}  // namespace gcsmith
