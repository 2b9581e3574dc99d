#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// Before the heap is committed, and after.
void print_zgc_setup(DecoratedText& log, const JvmSetup& setup, std::string_view version_after_major);
void print_zgc_workers(DecoratedText& log, const JvmSetup& setup);

}  // namespace gcsmith
