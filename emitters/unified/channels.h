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
    {"safepoint"},
});
static_assert(channel_names.size() == index_of(Channel::safepoint) + 1);

using Channels = std::bitset<channel_names.size()>;

}  // namespace gcsmith
