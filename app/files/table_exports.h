#pragma once

#include "validators/read/line_source.h"

namespace gcsmith {

// Log services also export CSV, the fields and values of CloudWatch Logs Insights, and indented records of
// several pods. Each row is given as a line of JSON, which can be put in order and unwrapped. Other bytes
// pass unchanged.
ByteSource rows_as_json(const std::string& name, ByteSource source);

}  // namespace gcsmith
