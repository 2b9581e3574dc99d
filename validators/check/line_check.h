#pragma once

// The rules about single lines: each must come out the same when its records are written again, on the
// channel that its message belongs to, in columns that never narrow, and no earlier than the line before.

#include <map>
#include <vector>

#include "validators/check/openj9_rules.h"
#include "validators/check/printout_rules.h"
#include "validators/check/zgc_table_rules.h"
#include "validators/read/observer.h"

namespace gcsmith {

class LineCheck final : public RecordObserver {
 public:
  explicit LineCheck(Findings& findings)
      : findings_(findings), printout_rules_(findings), zgc_table_rules_(findings), openj9_rules_(findings) {}

  void on_attempt(std::span<const Column> columns) override;
  void on_record(const Record& record, std::optional<Channel> channel) override;
  void on_understood(std::int64_t line, std::string_view text) override;
  void on_remark(std::int64_t line, Standing standing, std::string_view rule,
                 std::string_view message) override;
  void on_element(const XmlElement& element) override { openj9_rules_.check(element); }
  void on_open_end(std::int64_t line) override { findings_.expect_cut_at(line); }
  void on_new_run() override;

 private:
  void check_round_trip(std::int64_t line, std::string_view text);
  void check_channel(std::int64_t line);
  void check_widths(std::int64_t line);
  void check_time_order(std::int64_t line);
  void check_stamps(std::int64_t line);
  void check_clock(std::int64_t line, std::uint64_t thread, Decorator clock, const Field& reading);

  Findings& findings_;
  PrintoutRules printout_rules_;
  ZgcTableRules zgc_table_rules_;
  OpenJ9Rules openj9_rules_;
  bool has_many_writers_ = false;
  std::span<const Column> columns_;
  std::vector<Record> records_;
  std::optional<Channel> channel_;
  std::vector<char> rewritten_;
  std::array<std::size_t, decorator_count> widths_{};
  std::map<std::uint64_t, std::array<Field, decorator_count>> last_readings_;  // by thread
};

}  // namespace gcsmith
