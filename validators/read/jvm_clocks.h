#pragma once

// Tells from the stamps of a log where one JVM's output ends and another's begins. Date minus uptime is when
// a JVM was born, and stays the same while it runs.

#include <vector>

#include "sim/measured.h"

namespace gcsmith {

class JvmClocks {
 public:
  enum class Jump : std::uint8_t {
    none,
    clock_step,
    restart,
    return_to_another,  // the lines of several JVMs are merged
    splice,             // time goes back, and no restart explains it
  };

  Jump read(Duration uptime, Count epoch_ms) {
    const Count birth = epoch_ms ? *epoch_ms - uptime / std::chrono::milliseconds{1} : Count{};
    const bool is_usual = uptime >= latest_ - leeway && uptime < doubt_ && !has_moved(birth, birth_);
    const Jump jump = is_usual ? Jump::none : explain(uptime, birth);
    if (uptime > latest_) doubt_ = never;
    latest_ = std::max(latest_, uptime);
    if (birth) birth_ = birth;
    return jump;
  }

  // A JVM has announced its start.
  void restart();
  [[nodiscard]] Duration latest() const { return latest_; }
  // Counted from 1.
  [[nodiscard]] std::int64_t jvm() const { return jvm_; }

  static constexpr std::size_t most_merged = 64;

 private:
  struct Life {
    Count birth;
    std::int64_t jvm;
  };
  // Threads stamp their lines and then wait to write them.
  static constexpr Duration leeway = std::chrono::seconds{1};

  static bool has_moved(Count birth, Count from) {
    constexpr std::int64_t leeway_ms = 2000;
    return birth && from && std::abs(*birth - *from) > leeway_ms;
  }
  Jump explain(Duration uptime, Count birth);
  void remember();

  Duration latest_{};
  Duration doubt_ = never;  // if the next uptime reaches this, the last restart was a stamp out of place
  Count birth_;
  std::int64_t jvm_ = 1, jvms_ = 1;
  std::vector<Life> lives_;
};

}  // namespace gcsmith
