#pragma once

// Tells from a stream's first bytes what it is. Names say nothing.

#include <memory>

#include "validators/read/line_source.h"

namespace gcsmith {

// Of compressions around one stream, and of archives in archives.
inline constexpr int deepest_packing = 4;

// What one file on disk has come to, with all that is packed in it.
struct Expansion {
  std::uint64_t stored = 0, expanded = 0;
};

struct Unpacked {
  ByteSource bytes;
  bool was_compressed = false;
};

// Without its gzip, xz, bzip2 and zstd. Failures, also those of the first bytes, are thrown as it is read.
Unpacked decompressed(const std::string& name, ByteSource source,
                      const std::shared_ptr<Expansion>& expansion);

// Whether it is tar or zip. The source then starts again from its first byte.
bool is_archive(ByteSource& source);

// The same bytes, counted as expanded. It throws InputError once they are far too many for a log.
ByteSource metered(std::string name, ByteSource source, std::shared_ptr<Expansion> expansion);

}  // namespace gcsmith
