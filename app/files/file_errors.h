#pragma once

#include <cerrno>
#include <exception>
#include <system_error>

#include "sim/input_error.h"

namespace gcsmith {

// Whoever was reading our output has stopped. That is a quiet end, not an error.
class ClosedPipe : public std::exception {};

// For a system call that has just failed.
[[noreturn]] inline void fail_on(std::string_view verb, std::string_view path) {
  if (errno == EPIPE) throw ClosedPipe();
  throw InputError("cannot {} {}: {}", verb, path, std::generic_category().message(errno));
}

}  // namespace gcsmith
