#pragma once

#include <string>
#include <vector>

#include "sim/flags/java_flags.h"
#include "sim/vocabulary.h"

namespace gcsmith {

struct LegacyOptions {
  CollectorKind collector = CollectorKind::unknown;
  bool to_file = false;  // which starts with a banner
  bool pauses = false, details = false, causes = false;
  bool dates = false, uptimes = false;
  bool tenuring = false, heap_at_gc = false, stopped_time = false, application_time = false;
  bool ids = false, references = false, size_policy = false, promotion_failure = false, jni_stalls = false;
  bool regions = false, liveness = false, deduplication = false;
  std::int64_t free_list_detail = 0;
  std::int64_t file_count = 0;  // none: the log does not rotate
  Bytes file_size;
  std::vector<std::string> flag_listing;
};

inline constexpr auto usual_print_flags = words("PrintGCDetails", "PrintGCDateStamps", "PrintGCTimeStamps",
                                                "PrintTenuringDistribution", "PrintGCApplicationStoppedTime");

// With no logging flag, the usual ones are on. Call it last, so that the listing is complete.
LegacyOptions legacy_options(JavaFlags& flags, CollectorKind collector, bool has_logging_flags, bool to_file);

}  // namespace gcsmith
