#pragma once

// What `explain`, `report` and `compare` share: they take a log or a scenario, and speak a language.

#include "app/cli/run_request.h"
#include "emitters/explain/phrasebook.h"

namespace gcsmith::cli {

inline constexpr Option language_option{"lang", "en|zh", "English or Simplified Chinese (en)"};

Language read_language(const Options& options);
bool wants_colour();

// A built-in name or a .toml file. Anything else is a log.
bool names_a_scenario(const Options& options);
// Throws InputError if options for a scenario came with a log.
void forbid_run_options(const Options& options, const Arguments& java_words);

}  // namespace gcsmith::cli
