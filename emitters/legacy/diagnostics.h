#pragma once

// The layout of what the diagnostic print flags add. Each piece breaks into whatever line is open.

#include "emitters/legacy/stamped_text.h"

namespace gcsmith {

void print_references(StampedText& text, const Collection& collection, const ReferenceWork& work);
void print_preclean_references(StampedText& text, const ConcurrentWork& preclean);
void print_failure_size(TextBuffer& out, const Collection& young, Bytes object);
void print_jni_stall(TextBuffer& out, const Stop& stop);
void print_jni_deferral(TextBuffer& out, const Stop& stop);

void print_free_lists(TextBuffer& out, bool is_after, const FreeChunks& chunks, std::int64_t detail);
void print_large_block(TextBuffer& out, const HeapMap& map, bool with_proximity);

// Parallel's tenuring threshold is printed between the two.
void print_sizing_start(TextBuffer& out, const Collection& pause, const Internals& internals,
                        bool has_perm_gen);
void print_sizing_end(TextBuffer& out, const Internals& internals, bool has_perm_gen);

}  // namespace gcsmith
