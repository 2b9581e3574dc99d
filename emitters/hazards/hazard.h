#pragma once

// What happens to a log on its way to a parser, beyond what flags decide.

#include <functional>
#include <memory>

#include "emitters/hazards/passage.h"
#include "emitters/unified/decorators.h"
#include "sim/random.h"

namespace gcsmith {

struct LogTraits {
  [[nodiscard]] bool has(Decorator decorator) const { return decorators[index_of(decorator)]; }
  [[nodiscard]] bool has_dates() const { return has(Decorator::time) || has(Decorator::utc_time); }
  [[nodiscard]] bool has_uptime() const { return has(Decorator::uptime) || has(Decorator::uptime_millis); }

  Dialect dialect = Dialect::unknown;
  int jdk = 0;
  CollectorKind collector = CollectorKind::unknown;
  Decorators decorators;
  bool is_a_file = false;
};

struct HazardSetup {
  std::string_view name;
  LogTraits log;
  Random random;
  PassageSink& next;
  // The log of another JVM with the same flags, which has ended before this one starts, or runs beside it.
  std::function<std::vector<Passage>(bool overlaps)> other_jvm;
};

class Hazard : public PassageSink {
 public:
  explicit Hazard(HazardSetup setup) : setup_(std::move(setup)) {}

  void finish() override { setup_.next.finish(); }
  // False if this log had no place for it.
  [[nodiscard]] bool has_struck() const { return has_struck_; }

 protected:
  void pass(Passage passage) const { setup_.next.take(std::move(passage)); }
  void strike() { has_struck_ = true; }
  [[nodiscard]] const HazardSetup& setup() const { return setup_; }
  [[nodiscard]] std::string_view name() const { return setup_.name; }
  [[nodiscard]] const LogTraits& log() const { return setup_.log; }
  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>(setup_.random.below(static_cast<std::int64_t>(bound)));
  }

 private:
  HazardSetup setup_;
  bool has_struck_ = false;
};

// Changes each passage by itself.
class Rewriting : public Hazard {
 public:
  using Hazard::Hazard;

  void take(Passage passage) final {
    if (rewrite(passage)) strike();
    pass(std::move(passage));
  }

 private:
  // Returns whether it changed anything.
  virtual bool rewrite(Passage& passage) = 0;
};

// Strikes once, near the start. It holds the first passages back, so that it finds a place in a log of any
// length.
class EarlyHazard : public Hazard {
 public:
  using Hazard::Hazard;

  void take(Passage passage) final;
  void finish() final;

 private:
  // `place` is that of a passage with lines, after the first and before the last.
  virtual void strike_at(std::vector<Passage>& passages, std::size_t place) = 0;
  virtual void rewrite_later(Passage& /*passage*/) {}
  void release();

  std::vector<Passage> held_;
  bool is_released_ = false;
};

using MakeHazard = std::unique_ptr<Hazard>(HazardSetup setup);

template <class Kind>
std::unique_ptr<Hazard> make(HazardSetup setup) {
  return std::make_unique<Kind>(std::move(setup));
}

namespace hazard {
MakeHazard cut_head, cut_tail, nul_run, async_drop;
MakeHazard torn_line, doubled_stamp, foreign_text, negative_time;
MakeHazard zone_offset, clock_step;
MakeHazard restart, merge, rotation;
MakeHazard decimal_comma, line_wrapper, docker_json, crlf, bom, utf16;
}  // namespace hazard

}  // namespace gcsmith
