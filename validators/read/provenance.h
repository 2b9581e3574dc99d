#pragma once

// Which JVM wrote a log, as far as its wording tells. It needs no header.

#include <string_view>
#include <vector>

#include "emitters/unified/decorators.h"
#include "sim/events.h"

namespace gcsmith {

class Provenance {
 public:
  // A line that was understood.
  void examine(Dialect its_dialect, std::string_view line);
  void take(const JvmStart& start);
  // Its lines are in the manner of either dialect, and tell of no JDK.
  void take_native_image();

  // The JDKs that could have written it. A bound that the log does not set is absent.
  [[nodiscard]] Count oldest_jdk() const;
  [[nodiscard]] Count newest_jdk() const;
  [[nodiscard]] CollectorKind collector() const {
    return stated_ != CollectorKind::unknown && !is_contradicted_ ? stated_ : implied_;
  }

  Dialect dialect = Dialect::unknown;
  Decorators decorators;

 private:
  static constexpr std::int64_t unbounded = 1000;

  std::int64_t since_ = 0, until_ = unbounded;
  Count stated_oldest_, stated_newest_;
  CollectorKind stated_ = CollectorKind::unknown, implied_ = CollectorKind::unknown;
  bool is_sure_of_collector_ = false;
  bool is_contradicted_ = false;  // the pauses are of another collector than the last start named
};

}  // namespace gcsmith
