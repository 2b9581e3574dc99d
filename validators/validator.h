#pragma once

// Is this a log that a JVM could have written, and does it match the truth?

#include "sim/summary.h"
#include "validators/check/event_rules.h"
#include "validators/check/line_check.h"
#include "validators/check/truth_check.h"
#include "validators/read/log_reader.h"

namespace gcsmith {

class Validator {
 public:
  explicit Validator(EventFile* truth = nullptr);

  // Several files may be parts of one log or separate logs, so order is checked within each.
  template <class Source>
  void read(const std::string& name, const Source& source) {
    event_rules_.break_at(reader_.last_line() + 1);
    line_check_.on_new_run();
    reader_.read(name, source);
  }
  void finish();

  [[nodiscard]] const Findings& findings() const { return findings_; }
  // "gc.log:12: standing: rule: what is wrong", in order of line.
  [[nodiscard]] std::vector<std::string> report() const;
  [[nodiscard]] const LineCounts& counts() const { return reader_.counts(); }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] std::int64_t values_compared() const {
    return truth_check_ ? truth_check_->values_compared() : 0;
  }

 private:
  Findings findings_;
  LineCheck line_check_{findings_};
  EventRules event_rules_{findings_};
  Summary summary_;
  std::unique_ptr<TruthCheck> truth_check_;
  EventFanOut checks_;
  LogReader reader_{checks_, &line_check_};
};

}  // namespace gcsmith
