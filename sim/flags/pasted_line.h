#pragma once

// Finds the java command in what a user pasted: bare options, a command line, or lines of a start script.

#include <map>
#include <string>
#include <vector>

namespace gcsmith {

inline constexpr std::size_t most_java_words = 10'000;

struct PastedLine {
  std::vector<std::string> arguments;  // what follows `java`
  bool names_launcher = false;
  std::map<std::string, std::string, std::less<>> environment;  // the variables that some JVM reads by itself
  std::vector<std::string> words;    // all that are not commented out, whatever became of them
  std::vector<std::string> remarks;  // on what was left out
};

// A word is one argument, or holds several, or whole lines. Throws InputError past the limits.
PastedLine read_pasted_line(const std::vector<std::string>& words, int jdk);

}  // namespace gcsmith
