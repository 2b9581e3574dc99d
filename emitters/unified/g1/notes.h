#pragma once

#include "emitters/hotspot_names.h"
#include "emitters/unified/decorated_text.h"

namespace gcsmith {

// Words G1's notes for one JDK.
class G1Notes {
 public:
  void print(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names, const Note& note);

 private:
  note::Deduplication all_deduplicated_;
};

}  // namespace gcsmith
