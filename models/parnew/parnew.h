#pragma once

// ParNew: Serial's young generation, copied by several workers. Source: parNewGeneration.cpp.

#include "models/collectors.h"

namespace gcsmith {

// Over Serial's old generation.
CollectorPlan plan_par_new(JavaFlags& flags, const Host& host);

// `chosen_by` is the flag that the JVM blames in its warnings.
void use_par_new(JvmSetup& setup, JavaFlags& flags, std::string_view chosen_by);

// Only JDK 8 has these warnings: later ones refuse what they warn of.
void warn_of_deprecation(JavaFlags& flags, std::string_view what, std::string_view ending = "");

}  // namespace gcsmith
