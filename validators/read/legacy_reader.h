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
    id_ = fresh_date_ = {};
    const char* const end = grammar_.read_line(text);
    return end == nullptr && is_shenandoah_ ? read_indented(text) : end;
  }

  // These two are for text in an open pause that was not understood, and give the place to go on from, or
  // null. The first passes over a suffix or a phase that it begins with.
  const char* read_novelty(std::string_view text);
  // The second reads the first fragment of the pause that it holds.
  const char* read_next_fragment(std::string_view text);
  [[nodiscard]] const char* fragment_start() const { return fragment_start_; }

  // In a line that was not understood, what looked like half a stamp was something else.
  void forget_torn_stamps() { torn_stamps_ = 0; }

  // The application's text may stand between a remark's opening and the young collection inside it.
  void note_inner_output();

  Grammar& grammar() { return grammar_; }
  [[nodiscard]] Decorators stamps() const { return stamps_; }
  [[nodiscard]] bool is_open() const {
    return stage_ != Stage::closed && stage_ != Stage::awaits_times && has_pause();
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

  struct ShenandoahBracket {
    CollectionKind kind = CollectionKind::unknown;  // for a concurrent phase
    PhaseKind phase = PhaseKind::other;
    Degeneration degeneration = Degeneration::unknown;
    CycleTag tag;
    Moment at;
    PoolChange heap;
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
  void add_older_rules();
  void add_shenandoah_rules();
  void add_native_image_rules();
  void add_excerpt_rules();

  const char* read_indented(const char* text);
  void note_rotation(std::string_view day, std::string_view time, bool is_creation);
  bool close_bracket(Time duration);
  void close_shenandoah_bracket(Time duration);
  void open_side_phase();
  bool open_remark_phase(std::size_t name);
  bool set_old_occupancy(bool is_remark, Usage old);
  void end_cms_work(std::size_t name, Time active, Time duration);
  bool set_g1_spaces(const std::array<Size, 10>& sizes);
  void open_pause(bool is_full);
  void open_headless_pause(bool is_full);
  bool open_generation(bool is_old, bool is_par_new);
  bool close_phase(Time duration);
  void return_to_remark();
  bool change_heap(Size before, Size after, Size capacity);
  void open_g1_pause(CollectionKind kind);
  bool qualify_g1_pause(std::string_view word);

  [[nodiscard]] bool is_at(Stage stage) const { return stage_ == stage && has_pause(); }
  [[nodiscard]] bool has_pause() const { return events_.collections().size() > inner_ones_; }
  Collection& innermost() { return events_.collections().back(); }
  Collection& pause() { return events_.collections().rbegin()[static_cast<std::ptrdiff_t>(inner_ones_)]; }

  Assembler& events_;
  RecordObserver* observer_;
  Grammar grammar_;
  Stage stage_ = Stage::closed;
  std::size_t inner_ones_ = 0;  // collections that were added after the open pause
  Count id_, fresh_date_;
  Decorators stamps_;
  const char* fragment_start_ = nullptr;
  std::int64_t side_phases_ = 0;  // open brackets that hold no part of the collection
  // Another thread may write between the end of a concurrent phase and its CPU times.
  bool times_are_owed_ = false, pause_closed_last_ = false;
  Cutoff cutoff_ = Cutoff::none;  // of the concurrent phase that ends next
  std::int64_t torn_stamps_ = 0, strings_line_ = 0, thread_times_line_ = 0;
  std::optional<ShenandoahBracket> shenandoah_bracket_;
  Count rotated_at_ms_;
  bool is_shenandoah_ = false;
  bool is_headless_ = false;  // the open pause has lost its opening, which said whether it is full
  bool native_pause_is_shown_ = false;
  bool is_g1_ = false, in_heap_printout_ = false, inner_output_came_ = false, banner_is_repeated_ = false;
};

}  // namespace gcsmith
