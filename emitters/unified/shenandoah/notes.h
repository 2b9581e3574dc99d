#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// The id of the cycle is set, and is cleared for the lines that the JVM prints without it.
void print_shenandoah_note(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names,
                           const Note& note);
void print_free_set(DecoratedText& log, const JvmSetup& setup, const shenandoah::FreeSet& set);

}  // namespace gcsmith
