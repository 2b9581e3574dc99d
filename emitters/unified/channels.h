#pragma once

// The combinations of tags and level on which gcsmith writes.

#include <bitset>

#include "sim/vocabulary.h"

namespace gcsmith {

enum class Level : std::uint8_t { trace, debug, info, warning, error, off };
template <>
inline constexpr auto names_of<Level> = words("trace", "debug", "info", "warning", "error", "off");

enum class Channel : std::uint8_t {
  gc,
  gc_debug,
  gc_warning,
  ergo_warning,
  init,
  init_warning,
  coops,
  start,
  heap,
  heap_debug,
  metaspace,
  cpu,
  task,
  phases,
  phases_start,
  age_debug,
  age_trace,
  promotion,
  heap_exit,
  exit,
  marking,
  mmu,
  ergo,
  cds,
  string_table,
  string_dedup,
  load,
  ref,
  reloc,
  nmethod,
  alloc,
  stats,
  free,
  thread,
  age,
  heap_trace,
  coops_debug,
  coops_trace,
  heap_region_trace,
  metaspace_debug,
  task_debug,
  phases_debug,
  phases_start_debug,
  phases_ref_debug,
  ref_debug,
  ref_start_debug,
  ergo_debug,
  ergo_heap_debug,
  ergo_cset_debug,
  ergo_ihop_debug,
  ihop_debug,
  humongous_debug,
  region_trace,
  liveness_trace,
  safepoint,
};

struct ChannelName {
  std::string_view tags;
  Level level = Level::info;
};

inline constexpr auto channel_names = std::to_array<ChannelName>({
    {"gc"},
    {"gc", Level::debug},
    {"gc", Level::warning},
    {"gc,ergo", Level::warning},
    {"gc,init"},
    {"gc,init", Level::warning},
    {"gc,heap,coops"},
    {"gc,start"},
    {"gc,heap"},
    {"gc,heap", Level::debug},
    {"gc,metaspace"},
    {"gc,cpu"},
    {"gc,task"},
    {"gc,phases"},
    {"gc,phases,start"},
    {"gc,age", Level::debug},
    {"gc,age", Level::trace},
    {"gc,promotion"},
    {"gc,heap,exit"},
    {"gc,exit"},
    {"gc,marking"},
    {"gc,mmu"},
    {"gc,ergo"},
    {"gc,cds"},
    {"gc,stringtable"},
    {"gc,stringdedup"},
    {"gc,load"},
    {"gc,ref"},
    {"gc,reloc"},
    {"gc,nmethod"},
    {"gc,alloc"},
    {"gc,stats"},
    {"gc,free"},
    {"gc,thread"},
    {"gc,age"},
    {"gc,heap", Level::trace},
    {"gc,heap,coops", Level::debug},
    {"gc,heap,coops", Level::trace},
    {"gc,heap,region", Level::trace},
    {"gc,metaspace", Level::debug},
    {"gc,task", Level::debug},
    {"gc,phases", Level::debug},
    {"gc,phases,start", Level::debug},
    {"gc,phases,ref", Level::debug},
    {"gc,ref", Level::debug},
    {"gc,ref,start", Level::debug},
    {"gc,ergo", Level::debug},
    {"gc,ergo,heap", Level::debug},
    {"gc,ergo,cset", Level::debug},
    {"gc,ergo,ihop", Level::debug},
    {"gc,ihop", Level::debug},
    {"gc,humongous", Level::debug},
    {"gc,region", Level::trace},
    {"gc,liveness", Level::trace},
    {"safepoint"},
});
static_assert(channel_names.size() == index_of(Channel::safepoint) + 1);

using Channels = std::bitset<channel_names.size()>;

}  // namespace gcsmith
