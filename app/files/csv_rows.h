#pragma once

#include "validators/read/line_source.h"

namespace gcsmith {

// The separator of a table whose first line names a column of messages or of times.
std::optional<char> csv_separator(std::string_view head);

// A line of JSON for each row, with the names of the columns in small letters.
ByteSource csv_rows(const std::string& name, ByteSource source, char separator);

}  // namespace gcsmith
