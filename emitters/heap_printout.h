#pragma once

// The printout of generations, spaces and Metaspace that both dialects give at exit and around collections.

#include <functional>

#include "emitters/hotspot_patterns.h"
#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

class HeapPrintout {
 public:
  // Writes whatever comes before the text of a line.
  using BeginLine = std::function<void()>;

  HeapPrintout() = default;
  explicit HeapPrintout(const JvmSetup& setup);

  [[nodiscard]] hotspot::YoungName young_name() const;
  [[nodiscard]] hotspot::OldName old_name() const;
  void print_heap(TextBuffer& out, const HeapMap& map, const BeginLine& begin_line) const;
  void print_metaspace(TextBuffer& out, const MetaspaceMap& map, const BeginLine& begin_line) const;

  struct Traits;

 private:
  void print_space(TextBuffer& out, hotspot::SpaceLabel label, const SpaceMap& space) const;
  void print_regions(TextBuffer& out, const HeapMap& map, const BeginLine& begin_line) const;
  void print_perm_gen(TextBuffer& out, const MetadataMap& map) const;
  void print_old_space(TextBuffer& out, const SpaceMap& space) const;

  const Traits* traits_ = nullptr;
  int jdk_ = 0;
  CollectorKind collector_ = CollectorKind::unknown;
  bool parallel_old_ = false, par_new_ = false;
  GenerationMap perm_;
};

// A line for each age that has survivors, with the running total.
template <class BeginLine>
void print_ages(TextBuffer& out, const Tenuring& tenuring, BeginLine begin_line) {
  Bytes total;
  std::int64_t age = 0;
  for (const Size size : tenuring.ages) {
    ++age;
    if (!size) continue;
    total += *size;
    begin_line();
    out.line(hotspot::age, age, size, total);
  }
}

}  // namespace gcsmith
