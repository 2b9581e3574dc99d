#pragma once

#include <string>

#include "validators/read/ledger.h"

namespace gcsmith {

// The shape of a line that a ledger lists, as a summary may pass it on: without a host name, and only as far
// as it has a JVM's words.
std::string without_private_text(Listing listing, std::string_view shape);

}  // namespace gcsmith
