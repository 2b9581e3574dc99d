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

  // For the rest of a line that was not understood: keeps a pause or a phase that a newer JDK words in a new
  // way. Gives the end of the line, or null.
  const char* read_novelty(std::string_view message);

  void begin_file() { is_new_file_ = true; }
  // Whether a message with no decorators is likelier to be the JVM's than the application's.
  void take_bare_lines(bool takes) { takes_bare_lines_ = takes; }
  Grammar& grammar() { return grammar_; }
  // Whether the last line is unmistakably of this dialect.
  [[nodiscard]] bool is_marked() const {
    return has_failed_ ? was_marked_ : id_ || !columns_.columns().empty();
  }
  [[nodiscard]] Decorators decorators() const;
  // The level and tags of the last line that was not understood, where it had them.
  [[nodiscard]] std::string_view level() const { return level_; }
  [[nodiscard]] std::string_view tags() const { return tags_; }

 private:
  const char* read_message(const char* text);
  void look_for_gap();
  void add_pause_rules();
  void add_cms_rules();
  void add_pool_rules();
  void add_safepoint_rules();
  void add_epsilon_rules();
  void add_g1_pause_rules();
  void add_g1_marking_rules();
  void add_zgc_rules();
  void add_zgc_start_rules();
  void add_zgc_cycle_rules();
  void add_shenandoah_rules();
  void add_debug_rules();
  void add_native_image_rules();
  void note_step(std::string_view title, Time duration);

  // For a message that belongs to the collection whose id the line has.
  template <Fit Where = Fit::whole_line, class P, class Handler>
  void on_collection(P pattern, Handler handler) {
    grammar_.on<Where>(pattern, [this, handler](auto... values) {
      if (id_) handler(collection(), values...);
      return static_cast<bool>(id_);
    });
  }
  Collection& collection() {
    std::vector<Collection>& pending = events_.collections();
    return !pending.empty() && pending.back().id == id_ ? pending.back() : other_collection();
  }
  // Shenandoah reports on Metaspace for a whole cycle.
  [[nodiscard]] bool tells_of_a_pause() const { return id_ && !has_cycles_only_; }
  Collection& other_collection();
  Collection& unfinished_collection();
  void note_metaspace_after_cycle(Size used);
  void note_cpu_times(const CpuTimes& times);
  void end_pause(Collection& pause, Size before, Size after, Size capacity, Time duration) const;
  Collection& marking_pause(CollectionKind kind);
  Collection& g1_pause(Role role, std::string_view cause);
  Collection& novel_pause(std::string_view title);
  // These two are of ZGC and Shenandoah.
  Collection& cycle_pause(CollectionKind kind, CycleTag tag);
  ConcurrentWork& add_work(PhaseKind kind, bool ends, CycleTag tag);

  // Bounds the memory that a log of nothing but phases can take.
  static constexpr std::size_t most_phases = 1000;

  Assembler& events_;
  RecordObserver* observer_;
  Grammar grammar_;
  ColumnReader columns_;
  Count id_, last_id_;
  std::map<std::int64_t, Count> last_timed_ids_;  // by JVM
  bool is_new_file_ = false, takes_bare_lines_ = true;
  CycleTag tag_;  // from the letter after the id
  bool has_cycles_only_ = false, has_failed_ = false, was_marked_ = false;
  Cutoff cutoff_ = Cutoff::none;  // and the active time, of the concurrent phase that ends next
  Time active_;
  std::array<Size, names_of<Generation>.size()> reclaimed_{};  // by the collections of ZGC that end next
  std::string_view level_, tags_;
};

}  // namespace gcsmith
