#pragma once

// How many cycles of each kind Shenandoah ran, as it reports at the exit.

#include <map>

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

class ShenandoahTallies {
 public:
  void add(const shenandoah::CycleEnd& end);
  void add(Degeneration point) { ++points_[index_of(point)]; }
  void print(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names) const;

 private:
  struct Requests {
    std::int64_t all = 0, by_program = 0, by_jvm = 0;
  };

  void print_points(DecoratedText& log) const;
  void print_early(DecoratedText& log) const;
  void print_late(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names) const;

  Requests concurrent_, full_;
  std::int64_t abbreviated_ = 0, degenerated_ = 0, upgraded_ = 0, old_ = 0, mixed_ = 0, interruptions_ = 0;
  std::array<std::int64_t, names_of<Degeneration>.size()> points_{};
  std::map<Cause, std::int64_t> causes_;
};

}  // namespace gcsmith
