#include "emitters/legacy/options.h"

#include <span>

namespace gcsmith {
namespace {

constexpr Bytes smallest_file = kibibytes(8);

// Returns whether the log rotates.
bool check_rotation(JavaFlags& flags) {
  if (!flags.enabled("UseGCLogFileRotation")) return false;
  if (!flags.log_file || flags.number("NumberOfGCLogFiles") == 0) {
    flags.notices.push_back(
        {Notice::Route::console,
         "To enable GC log rotation, use -Xloggc:<filename> -XX:+UseGCLogFileRotation "
         "-XX:NumberOfGCLogFiles=<num_of_files> where num_of_file > 0. GC log rotation is turned off"});
    return false;
  }
  if (const Bytes size = flags.size("GCLogFileSize"); size && size < smallest_file)
    flags.notices.push_back({Notice::Route::console, "GCLogFileSize changed to minimum 8K"});
  return true;
}

}  // namespace

LegacyOptions legacy_options(JavaFlags& flags, CollectorKind collector, bool has_logging_flags,
                             bool to_file) {
  const auto turn_on = [&](std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      if (!flags.given(name)) flags.set_ergonomic(name, "true");
    }
  };
  if (!has_logging_flags) turn_on(usual_print_flags);
  if (to_file) turn_on(words("PrintGC", "PrintGCTimeStamps"));
  if (flags.enabled("PrintGCDetails")) flags.set_ergonomic("PrintGC", "true");

  constexpr std::int64_t most_files = 100'000;
  const bool rotates = check_rotation(flags);
  const std::int64_t file_count = flags.number("NumberOfGCLogFiles");
  const Bytes file_size = flags.size("GCLogFileSize");
  const bool details = flags.enabled("PrintGCDetails");
  const bool is_g1 = collector == CollectorKind::g1;
  return {.collector = collector,
          .to_file = to_file || flags.log_file,
          .pauses = flags.enabled("PrintGC"),
          .details = details,
          .causes = flags.enabled("PrintGCCause"),
          .dates = flags.enabled("PrintGCDateStamps"),
          .uptimes = flags.enabled("PrintGCTimeStamps"),
          .tenuring = flags.enabled("PrintTenuringDistribution"),
          .heap_at_gc = flags.enabled("PrintHeapAtGC"),
          .stopped_time = flags.enabled("PrintGCApplicationStoppedTime"),
          .application_time = flags.enabled("PrintGCApplicationConcurrentTime"),
          .ids = flags.enabled("PrintGCID"),
          .references = flags.enabled("PrintReferenceGC") && details,
          .size_policy = flags.enabled("PrintAdaptiveSizePolicy"),
          .promotion_failure = flags.enabled("PrintPromotionFailure"),
          .jni_stalls = flags.enabled("PrintJNIGCStalls") && details,
          .regions = is_g1 && flags.enabled("G1PrintHeapRegions"),
          .liveness = is_g1 && flags.enabled("G1PrintRegionLivenessInfo"),
          .deduplication = is_g1 && flags.enabled("PrintStringDeduplicationStatistics"),
          .free_list_detail = collector == CollectorKind::cms ? flags.number("PrintFLSStatistics") : 0,
          .file_count = rotates ? std::min(file_count, most_files) : 0,
          .file_size = file_size ? std::max(file_size, smallest_file) : Bytes{},
          .flag_listing = flags.listing()};
}

}  // namespace gcsmith
