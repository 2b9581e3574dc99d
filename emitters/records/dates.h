#pragma once

// HotSpot's date stamp: 2025-01-01T00:00:00.000+0000.

#include <string>

#include "sim/units.h"

namespace gcsmith {

struct Moment;

inline constexpr std::size_t date_stamp_length = 28;

char* put_date(char* out, const ZonedDate& date);
// Moves past the stamp. It may look up to 32 bytes ahead.
bool take_date(const char*& text, ZonedDate& date);

// The same with a colon in the offset, as RFC 3339 has it.
std::string rfc3339(const ZonedDate& date);
// That, or with no offset where the log has none.
std::string date_text(const Moment& moment);
bool from_rfc3339(std::string_view text, ZonedDate& date);

}  // namespace gcsmith
