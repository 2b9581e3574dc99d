#pragma once

// What the `java` launcher and the JVM gather before any option is read: the command line up to the program's
// name, the variables of the environment, and the files that options name.

#include <functional>
#include <string>
#include <vector>

#include "sim/flags/argument_text.h"
#include "sim/jdk.h"

namespace gcsmith {

using ReadFile = std::function<std::string(const std::string& path)>;

struct Launcher {
  ReadFile read_file;
  int jdk = newest_jdk;  // of HotSpot
  bool is_openj9 = false;
};

struct Launch {
  std::vector<std::string> options;  // in the order in which the JVM reads them
  std::vector<std::string> remarks;  // on words that may bear on GC and do not reach it
};

// The words are bare options, a command line or lines of a start script. Throws InputError.
Launch launch(const std::vector<std::string>& words, const Launcher& launcher);

// The options alone, for the newest HotSpot.
std::vector<std::string> jvm_options(const std::vector<std::string>& words, const ReadFile& read_file);

}  // namespace gcsmith
