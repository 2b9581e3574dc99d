#pragma once

#include <array>
#include <cstdint>

#include "sim/units.h"

namespace gcsmith {

using Address = std::int64_t;

// The stretch of old that one entry of the card table stands for.
inline constexpr Bytes heap_card{512};

struct SpaceMap {
  Address bottom = 0;
  Bytes used, capacity;
};

struct GenerationMap {
  Address bottom = 0;
  Bytes committed, reserved;
};

struct MetadataMap {
  Bytes used, in_chunks, committed, reserved;
};

struct MetaspaceMap {
  MetadataMap all;
  MetadataMap classes;  // nothing reserved without compressed class pointers
};

struct ChunkList {
  Bytes total, largest;
  std::int64_t count = 0;
};

// The free memory of an old generation that is swept.
struct FreeChunks {
  ChunkList large, small;
};

// A heap of equal regions.
struct RegionMap {
  Bytes size;
  std::int64_t eden = 0, survivor = 0, old = 0, archive = 0, humongous = 0;
  std::int64_t eden_target = 0, survivor_limit = 0;
  Bytes in_open_eden, in_survivor, in_old, in_archive, in_humongous;
};

// The pages of one generation of ZGC or Shenandoah that are in use: small, medium and large ones.
using PageMap = std::array<Bytes, 3>;

// Where everything lies at one moment. A heap without generations of their own has only `old` and
// `old_space`.
struct HeapMap {
  GenerationMap young, old;
  SpaceMap eden, from, to, old_space;
  MetaspaceMap metaspace;
  std::int64_t collections = 0, full_collections = 0;  // as the JVM counts them
  FreeChunks free_chunks;
  RegionMap regions;
  PageMap young_pages{}, old_pages{};  // without generations, all are young

  [[nodiscard]] Bytes young_used() const { return eden.used + from.used; }
  [[nodiscard]] Bytes young_capacity() const { return eden.capacity + from.capacity; }
};

}  // namespace gcsmith
