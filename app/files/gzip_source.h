#pragma once

#include "validators/read/line_source.h"

namespace gcsmith {

inline constexpr std::string_view gzip_mark = "\x1f\x8b";

// Through zlib, since libarchive accepts a wrong checksum and loses the last 64KB before a cut. It throws
// CutShort after the last byte of a stream that ends too soon, and InputError for one that is damaged.
ByteSource gunzipped(std::string name, ByteSource source);

}  // namespace gcsmith
