#pragma once

// Serial: one thread copies young and compacts the whole heap.
//
// - An object is promoted once it reaches the tenuring threshold, or when the survivor space is full.
// - The threshold is the first age at which the survivors fill half of their space.
// - A young collection runs only if old can take the usual promotion. It can still fail.
// - Old is collected when that guarantee or a promotion fails, and before JDK 23 also when it had to grow.
// - After that, old is sized to be 40% to 70% free and young follows it.
//
// Source: defNewGeneration.cpp, tenuredGeneration.cpp, genCollectedHeap.cpp, serialHeap.cpp.
// Not modelled: dead objects in old that keep young ones alive, and NewSizeThreadIncrease.

#include "models/collectors.h"

namespace gcsmith {

CollectorPlan plan_serial(JavaFlags& flags, const Host& host);

}  // namespace gcsmith
