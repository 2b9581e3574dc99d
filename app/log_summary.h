#pragma once

#include "emitters/records/text_buffer.h"
#include "sim/overview.h"
#include "validators/read/log_reader.h"

namespace gcsmith {

// The one JSON object of `parse --summary`, for a log that the reader has sent to the overview.
void write_summary(ByteSink& sink, const Overview& overview, const LogReader& reader);

}  // namespace gcsmith
