#pragma once

#include "validators/read/assembler.h"
#include "validators/read/column_reader.h"
#include "validators/read/grammar.h"

namespace gcsmith {

// Reads unified logging, with any decorators.
class UnifiedReader {
 public:
  UnifiedReader(Assembler& events, RecordObserver* observer);

  // Gives the line feed that ends the line, or null if it was not understood.
  const char* read_line(const char* text);

  // The level and tags of the last line that was not understood, where it had them.
  [[nodiscard]] std::string_view level() const { return level_; }
  [[nodiscard]] std::string_view tags() const { return tags_; }

 private:
  const char* read_message(const char* text);
  void add_pause_rules();
  void add_cms_rules();
  void add_pool_rules();
  void add_safepoint_rules();
  void add_epsilon_rules();

  // For a message that belongs to the collection whose id the line has.
  template <Fit Where = Fit::whole_line, class P, class Handler>
  void on_collection(P pattern, Handler handler);
  Collection& collection();
  Collection& unfinished_collection();
  void note_cpu_times(const CpuTimes& times);
  Collection& marking_pause(bool is_remark);

  Assembler& events_;
  RecordObserver* observer_;
  Grammar grammar_;
  ColumnReader columns_;
  Count id_, last_timed_id_;
  Cutoff cutoff_ = Cutoff::none;  // and the active time, of the concurrent phase that ends next
  Time active_;
  std::string_view level_, tags_;
};

}  // namespace gcsmith
