#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gcsmith::cli {

enum ExitStatus : std::uint8_t { done = 0, found_something = 1, bad_input = 2 };

using Arguments = std::vector<std::string>;

// Each gets the words after its name, and throws InputError for bad usage or input.
ExitStatus run(const Arguments& arguments);
ExitStatus parse(const Arguments& arguments);
ExitStatus validate(const Arguments& arguments);
ExitStatus corpus(const Arguments& arguments);
ExitStatus fuzz(const Arguments& arguments);
ExitStatus explain(const Arguments& arguments);
ExitStatus report(const Arguments& arguments);
ExitStatus compare(const Arguments& arguments);
ExitStatus fit(const Arguments& arguments);
ExitStatus replay(const Arguments& arguments);
ExitStatus list(const Arguments& arguments);
ExitStatus show(const Arguments& arguments);

// Both spell out what a terminal would obey.
// Writes to standard output; a full disk or a closed pipe throws.
void print(std::string_view text);
// Writes a line to standard error.
void tell(std::string_view message);

}  // namespace gcsmith::cli
