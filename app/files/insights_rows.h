#pragma once

// CloudWatch Logs Insights gives each row as an array of {"field": ..., "value": ...}.

#include "validators/read/line_source.h"

namespace gcsmith {

bool is_insights_result(std::string_view head);

// A line of JSON for each row.
ByteSource insights_rows(const std::string& name, ByteSource source);

}  // namespace gcsmith
