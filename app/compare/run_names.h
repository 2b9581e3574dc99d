#pragma once

// A comparison is passed around, so it names its runs by their GC flags alone.

#include "app/compare/table.h"
#include "app/compare/variation.h"
#include "sim/flags/launcher.h"

namespace gcsmith {

// The variant without the flags that could hold a name, a path or a secret, also in its name.
Variant public_part_of(Variant variant, const ReadFile& read_file);

// Runs that differ only in what is left out get a number.
void number_namesakes(std::vector<ComparedRun>& runs);

}  // namespace gcsmith
