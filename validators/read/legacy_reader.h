#pragma once

#include "validators/read/assembler.h"
#include "validators/read/grammar.h"

namespace gcsmith {

// Reads the log up to JDK 8, in which a pause is a nest of fragments that may span lines, and into which
// another thread may write at any point.
class LegacyReader {
 public:
  LegacyReader(Assembler& events, RecordObserver* observer);

  // Gives the line feed that ends the line, or null if it was not understood.
  const char* read_line(const char* text) {
    if (observer_ != nullptr) observer_->on_attempt({});
    events_.now = {};
    id_ = {};
    return grammar_.read_line(text);
  }

 private:
  // How far the open pause has come.
  enum class Stage : std::uint8_t {
    closed,
    opened,
    in_young,
    in_old,
    after_generation,
    in_remark,
    in_g1,
    in_g1_remark,
    after_heap,
    awaits_times
  };

  void add_stamp_rules();
  void add_file_rules();
  void add_pause_rules();
  void add_closing_rules();
  void add_generation_rules();
  void add_parallel_rules();
  void add_tenuring_rules();
  void add_marking_rules();
  void add_concurrent_rules();
  void add_diagnostic_rules();
  void add_g1_pause_rules();
  void add_g1_note_rules();

  void note_inner_output();
  void open_pause(bool is_full);
  bool open_generation(bool is_old, bool is_par_new);
  bool close_phase(Time duration);
  void return_to_remark();
  bool change_heap(Size before, Size after, Size capacity);
  void open_g1_pause(CollectionKind kind);
  bool qualify_g1_pause(std::string_view word);

  [[nodiscard]] bool is_open() const {
    return stage_ != Stage::closed && stage_ != Stage::awaits_times && has_pause();
  }
  [[nodiscard]] bool is_at(Stage stage) const { return stage_ == stage && has_pause(); }
  [[nodiscard]] bool has_pause() const { return events_.collections().size() > inner_ones_; }
  Collection& innermost() { return events_.collections().back(); }
  Collection& pause() { return events_.collections().rbegin()[static_cast<std::ptrdiff_t>(inner_ones_)]; }

  Assembler& events_;
  RecordObserver* observer_;
  Grammar grammar_;
  Stage stage_ = Stage::closed;
  std::size_t inner_ones_ = 0;  // collections that were added after the open pause
  Count id_;
  // Another thread may write between the end of a concurrent phase and its CPU times.
  bool times_are_owed_ = false, pause_closed_last_ = false;
  Cutoff cutoff_ = Cutoff::none;  // of the concurrent phase that ends next
  std::int64_t torn_stamps_ = 0, strings_line_ = 0;
  bool is_g1_ = false, in_heap_printout_ = false, inner_output_came_ = false, banner_is_repeated_ = false;
};

}  // namespace gcsmith
