#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// The lines that the JVM writes before the application runs. Warnings about logging flags come before any
// log file is open, so only the console shows them.
void print_start(DecoratedText& log, const JvmStart& start, bool is_console);

}  // namespace gcsmith
