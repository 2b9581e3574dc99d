#pragma once

#include "app/cli/commands.h"
#include "app/fit/fitter.h"
#include "emitters/explain/phrasebook.h"

namespace gcsmith::cli {

// Throws InputError.
Fit fit_logs(const Arguments& paths);
// Real and simulated figures, side by side.
std::string likeness_table(const Fit& fit, const Phrasebook& words);

}  // namespace gcsmith::cli
