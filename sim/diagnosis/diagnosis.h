#pragma once

// What is wrong with a JVM, as a fold over its events. It works alike on a simulation and on a log, and
// judges each run of a JVM apart.

#include <map>
#include <memory>

#include "sim/diagnosis/point.h"

namespace gcsmith {

enum class Health : std::uint8_t { healthy, trouble, too_little };
template <>
inline constexpr auto names_of<Health> = words("healthy", "trouble", "too_little");

// Why the events may not tell all.
enum class Shortfall : std::uint8_t { none, no_collections, few_collections, not_understood, no_stamps };
template <>
inline constexpr auto names_of<Shortfall> = words("", "no_collections", "few_collections", "not_understood",
                                                  "no_stamps");

// What is known beside the events.
struct Background {
  CollectorKind collector = CollectorKind::unknown;
  Releases jdks{oldest_jdk, newest_jdk};
  std::vector<std::string> flags;
  double share_not_understood = 0;  // of the lines of GC output
  bool is_hotspot = true;
};

struct Conclusion {
  Health verdict = Health::too_little;
  Shortfall shortfall = Shortfall::none;
  Points points;  // each problem once, from the run that has it worst; causes come before their consequences
  Points asides;  // the slight ones
  std::int64_t runs = 1;
};

class RunDiagnosis;

class Diagnosis final : public EventHandler<Diagnosis> {
 public:
  Diagnosis();
  ~Diagnosis() override;

  template <class Event>
  void handle(const Event& event) {
    current_->on(event);
  }
  void handle(const Stop& stop);
  void handle(const LogBreak& log_break);

  [[nodiscard]] Conclusion conclude(const Background& background = {}) const;

 private:
  // The runs so far, folded into one.
  struct Findings {
    void add(std::int64_t number, const RunDiagnosis& run);

    Points points;
    std::int64_t most_collections = 0;
    bool is_timed = false;
  };

  std::map<std::int64_t, std::unique_ptr<RunDiagnosis>> open_;
  EventSink* current_;
  Findings closed_;
  std::int64_t jvm_ = 1, runs_ = 1;
  std::int64_t pauses_ = 0, unfinished_pauses_ = 0;
};

}  // namespace gcsmith
