#pragma once

// What events give away of the JVM that had them. An excerpt has no header to say so.

#include "sim/diagnosis/point.h"

namespace gcsmith {

void learn(JvmFacts& jvm, const JvmStart& start);
void learn(JvmFacts& jvm, const Collection& pause);
void learn(JvmFacts& jvm, const ConcurrentWork& work);

}  // namespace gcsmith
