#pragma once

// A JVM asks its rules many times a second. Here each rule that declines says what would change its mind,
// and the rules are asked again only then.

#include <algorithm>

#include "sim/units.h"

namespace gcsmith {

class Lookout {
 public:
  void begin(Bytes used, Duration uptime) {
    used_ = used;
    now_ = uptime;
    watched_use_ = unlimited;
    watched_time_ = never;
  }

  bool use_reaches(Bytes use) {
    if (used_ < use) watched_use_ = std::min(watched_use_, use);
    return used_ >= use;
  }
  bool time_reaches(Duration uptime) {
    if (now_ < uptime) watched_time_ = std::min(watched_time_, uptime);
    return now_ >= uptime;
  }

  [[nodiscard]] Bytes watched_use() const { return watched_use_; }
  [[nodiscard]] Duration watched_time() const { return watched_time_; }

 private:
  Bytes used_, watched_use_ = unlimited;
  Duration now_{}, watched_time_ = never;
};

}  // namespace gcsmith
