#pragma once

// The wordings that both HotSpot dialects have.

#include "emitters/records/pattern.h"
#include "sim/vocabulary.h"

namespace gcsmith::hotspot {

using namespace field;

inline constexpr Pattern<"- age {}: {} bytes, {} total", Padded<3>, ByteCount<10>, ByteCount<10>> age;
inline constexpr Pattern<"Application time: {} seconds", Seconds7> application_time;
inline constexpr Pattern<
    "Total time for which application threads were stopped: {} seconds, Stopping threads took: {} seconds",
    Seconds7, Seconds7>
    stopped_time;

inline constexpr auto cutoff_names = words("time", "loops");             // in the order of Cutoff
inline constexpr auto takeover_names = words("failure", "interrupted");  // in the order of Takeover

enum class YoungName : std::uint8_t { def_new, ps_young_gen, par_new };
inline constexpr auto young_names = words("DefNew", "PSYoungGen", "ParNew");
enum class OldName : std::uint8_t { tenured, par_old_gen, ps_old_gen, cms };
inline constexpr auto old_names = words("Tenured", "ParOldGen", "PSOldGen", "CMS");

// The printout of the heap.

inline constexpr Pattern<"Heap"> heap_title;

enum class HeapMoment : std::uint8_t { before, after, before_capitalised, after_capitalised };
inline constexpr auto heap_moments = words("before", "after", "Before", "After");
inline constexpr Pattern<"Heap {} GC invocations={} (full {}):", Word<heap_moments, HeapMoment>, Number,
                         Number>
    heap_at_gc;

enum class GenerationLabel : std::uint8_t {
  def_new_generation,
  def_new,
  ps_young_gen,
  par_new_generation,
  tenured_generation,
  tenured,
  par_old_gen,
  ps_old_gen,
  cms_generation,
  compacting_perm_gen,
  ps_perm_gen,
  cms_perm_gen
};
inline constexpr auto generation_labels = words(
    "def new generation  ", "DefNew    ", "PSYoungGen     ", "par new generation  ", "tenured generation  ",
    "Tenured   ", "ParOldGen      ", "PSOldGen       ", "concurrent mark-sweep generation",
    "compacting perm gen ", "PSPermGen      ", "concurrent-mark-sweep perm gen");
constexpr Pool pool_of(GenerationLabel label) {
  if (label < GenerationLabel::tenured_generation) return Pool::young;
  return label < GenerationLabel::compacting_perm_gen ? Pool::old : Pool::metaspace;
}
inline constexpr Pattern<" {} total {}K, used {}K [{}, {}, {})", Word<generation_labels, GenerationLabel>, Kb,
                         Kb, Pointer, Pointer, Pointer>
    generation;

enum class SpaceLabel : std::uint8_t { eden, from, to, the, shifted_the, object, indented, none };
inline constexpr auto space_labels =
    words("  eden", "  from", "  to  ", "  the ", "   the", "  object", "  ", "");
using SpaceWord = Word<space_labels, SpaceLabel>;
inline constexpr Pattern<"{} space {}K, {}% used [{}, {}, {})", SpaceWord, Kb, Padded<3>, Pointer, Pointer,
                         Pointer>
    contiguous_space;
inline constexpr Pattern<"{} space {}K, {}% used [{},{},{})", SpaceWord, Kb, Number, Pointer, Pointer,
                         Pointer>
    mutable_space;
inline constexpr Pattern<"   the space {}K, {}% used [{}, {}, {}, {})", Kb, Padded<3>, Pointer, Pointer,
                         Pointer, Pointer>
    space_with_offset_table;

inline constexpr Pattern<" garbage-first heap   total {}K, used {}K [{}, {}, {})", Kb, Kb, Pointer, Pointer,
                         Pointer>
    legacy_g1_heap;
inline constexpr Pattern<" garbage-first heap   total {}K, used {}K [{}, {})", Kb, Kb, Pointer, Pointer>
    g1_heap;
inline constexpr Pattern<" garbage-first heap   total reserved {}K, committed {}K, used {}K [{}, {})", Kb, Kb,
                         Kb, Pointer, Pointer>
    g1_heap_with_reserved;
inline constexpr Pattern<"  region size {}K, {} young ({}K), {} survivors ({}K)", Kb, Number, Kb, Number, Kb>
    g1_regions;

inline constexpr Pattern<"No shared spaces configured."> no_shared_spaces;

inline constexpr auto indents = words("  ", " ", "");
inline constexpr Pattern<"{}Epsilon Heap", Word<indents>> epsilon_title;
inline constexpr Pattern<"{}Allocation space:", Word<indents>> epsilon_space_title;

inline constexpr auto metadata_labels = words(" Metaspace      ", "  class space   ");
inline constexpr Pattern<"{} used {}K, capacity {}K, committed {}K, reserved {}K",
                         Word<metadata_labels, bool>, Kb, Kb, Kb, Kb>
    metadata_with_capacity;
inline constexpr Pattern<"{} used {}K, committed {}K, reserved {}K", Word<metadata_labels, bool>, Kb, Kb, Kb>
    metadata;

}  // namespace gcsmith::hotspot
