#pragma once

// What must hold among the figures of any log, allowing for the digits that it prints and nothing more.

#include "sim/events.h"
#include "validators/check/cycle_rules.h"
#include "validators/check/g1_rules.h"

namespace gcsmith {

class EventRules final : public EventSink {
 public:
  explicit EventRules(Findings& findings)
      : findings_(findings), g1_rules_(findings), cycle_rules_(findings) {}

  void on(const JvmStart& start) override;
  void on(const Stop& stop) override;
  void on(const ConcurrentWork& work) override;
  void on(const LogBreak& /*log_break*/) override { forget(); }

  // What follows this line need not carry on from what came before it.
  void break_at(std::int64_t line) { breaks_.push_back(line); }

 private:
  struct Previous {
    Count id;
    bool was_timed = false;
    Size heap_before, heap_after;
    std::optional<Tenuring> tenuring;
  };

  void forget();
  void check_sequence(const Collection& collection);
  void check_id(const Collection& collection);
  void check_capacities(const Collection& collection);
  void check_sums(const Collection& collection);
  void check_promotion(const Collection& collection);
  void check_tenuring(const Collection& collection, bool has_nested);
  void check_durations(const Collection& collection);
  void check_safepoint(const Stop& stop);

  Findings& findings_;
  G1Rules g1_rules_;
  CycleRules cycle_rules_;
  Previous previous_;
  bool is_g1_ = false;
  bool is_concurrent_ = false;  // the heap may then shrink between collections, and cycles take ids
  std::vector<std::int64_t> breaks_;
  std::size_t next_break_ = 0;
};

}  // namespace gcsmith
