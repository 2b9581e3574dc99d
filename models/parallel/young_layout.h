#pragma once

// Moves the boundaries in young towards the sizes that the policy wants. The occupied survivor space cannot
// move, so this can take several collections. Source: psYoungGen.cpp.

#include "models/shared/generations.h"

namespace gcsmith {

void lay_out_young(Generations& heap, std::int64_t survivors_in_young);
// Gives nothing if the spaces stay as they are.
std::optional<SurvivorMove> resize_young(Generations& heap, Bytes min_young, Bytes eden, Bytes survivor);

}  // namespace gcsmith
