#pragma once

#include "emitters/hotspot_names.h"
#include "emitters/legacy/stamped_text.h"

namespace gcsmith {

// A decision, a change of a region or a survey of them. Each breaks into whatever line is open.
void print_g1_note(TextBuffer& out, const JvmSetup& setup, const HotSpotNames& names, const Note& note);

}  // namespace gcsmith
