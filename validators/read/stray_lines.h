#pragma once

// What to make of text that no pattern matched.

#include <string_view>

namespace gcsmith {

bool looks_like_gc_output(std::string_view text);
// That, or a record that only a JVM writes, or OpenJ9's XML.
bool is_jvm_output(std::string_view text);

// Whether a unified line with these labels is GC output that must be understood. Either may be empty.
enum class Relevance : std::uint8_t { unknown, gc, other };
Relevance relevance_of(std::string_view level, std::string_view tags);

// Where the first record that is sure to be a JVM's begins, with its stamps; or npos. That is after `from`.
std::size_t find_record(std::string_view line, std::size_t from);

// Where a JVM's line begins behind a wrapper's prefix, or npos. This takes weaker signs than a record's, for
// the next line must have the prefix too.
std::size_t find_end_of_prefix(std::string_view line);

// The name of the JVM that the line comes from, if gcsmith cannot read its logs.
std::string_view unreadable_source(std::string_view line);

}  // namespace gcsmith
