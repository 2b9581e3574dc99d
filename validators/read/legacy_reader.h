#pragma once

#include "validators/read/assembler.h"
#include "validators/read/grammar.h"

namespace gcsmith {

// Reads the log of JDK 8, in which a pause is a nest of fragments that may span lines.
class LegacyReader {
 public:
  LegacyReader(Assembler& events, RecordObserver* observer);

  // Gives the line feed that ends the line, or null if it was not understood.
  const char* read_line(const char* text) {
    if (observer_ != nullptr) observer_->on_attempt({});
    events_.now = {};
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
    after_heap,
    awaits_times
  };

  void add_banner_rules();
  void add_pause_rules();
  void add_serial_rules();
  void add_parallel_rules();
  void add_tenuring_rules();

  [[nodiscard]] bool is_open() const {
    return stage_ != Stage::closed && stage_ != Stage::awaits_times && has_pause();
  }
  [[nodiscard]] bool is_at(Stage stage) const { return stage_ == stage && has_pause(); }
  [[nodiscard]] bool has_pause() const { return !events_.collections().empty(); }
  Collection& innermost() { return events_.collections().back(); }
  Collection& pause() { return innermost().nested ? events_.collections().rbegin()[1] : innermost(); }

  Assembler& events_;
  RecordObserver* observer_;
  Grammar grammar_;
  Stage stage_ = Stage::closed;
  bool in_heap_printout_ = false;
};

}  // namespace gcsmith
