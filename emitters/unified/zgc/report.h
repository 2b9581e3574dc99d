#pragma once

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

inline std::int64_t percent_of_heap(Bytes size, const JvmSetup& setup) {
  return std::lrint(100 * ratio(size, setup.max_heap));
}

// The figures and tables that end the collection of a generation.
void print_zgc_report(DecoratedText& log, const JvmSetup& setup, const zgc::Report& report,
                      Generation generation);

}  // namespace gcsmith
