#pragma once

// A child in a process group of its own. The whole group ends when this object does, or gcsmith.

#include <array>
#include <string>
#include <vector>

#include "sim/units.h"

namespace gcsmith {

class Process {
 public:
  // Throws InputError if the program cannot be started.
  explicit Process(const std::vector<std::string>& command, const std::string& folder = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // To its standard input. What a child that has ended does not take is lost, and so is what it has not
  // taken in time.
  void send(std::string_view text, Duration timeout = never);
  void close_input();

  // These collect its output, and return false if the time ran out first, or a signal came.
  bool await_end(Duration timeout) { return await(timeout, false); }
  bool await_line_or_end(Duration timeout) { return await(timeout, true); }

  std::string out, err;  // of each, the last 16MB at least
  bool has_ended = false;
  int status = 0, signal = 0;

 private:
  bool await(Duration timeout, bool line_is_enough);
  bool collect(Duration timeout);
  void look_for_end();

  int pid_ = 0;
  std::array<int, 3> pipes_{-1, -1, -1};
};

// Runs a program to its end and gives all that it printed. Throws InputError with that, if it fails.
std::string run_program(const std::vector<std::string>& command, const std::string& folder = "");

// As one word of a POSIX shell.
std::string shell_quoted(std::string_view word);

}  // namespace gcsmith
