#pragma once

// Sizes, times, rates and dates as people type them: any letter case, a blank before the unit, a decimal
// comma. Each function throws InputError with what it expected.

#include <string_view>

#include "sim/vocabulary.h"
#include "sim/workload/scenario.h"

namespace gcsmith {

inline constexpr Duration longest_run = std::chrono::hours{24 * 3653};

Bytes parse_size(std::string_view text);
Duration parse_time(std::string_view text);
double parse_bytes_per_second(std::string_view text);
double parse_count_per_second(std::string_view text);
// "75%" is 0.75.
double parse_share(std::string_view text);
double parse_percentage(std::string_view text, int most);
// "14:00" or "14:00:30".
Duration parse_time_of_day(std::string_view text);
// ISO 8601. Without an offset it is UTC.
ZonedDate parse_date(std::string_view text);
// "+02:00", "-0330", "Z" or "UTC".
std::chrono::minutes parse_zone(std::string_view text);
// "2s" of application time, "75%" of the run, "uptime 2h", a time of day or a date.
When parse_when(std::string_view text);
VmKind parse_vm(std::string_view text);

}  // namespace gcsmith
