#pragma once

// The user's own HotSpot JVM.

#include <filesystem>
#include <vector>

#include "sim/units.h"

namespace gcsmith {

struct ReplayResult {
  Duration application_time{};
  std::string error;  // the message of an OutOfMemoryError
};

// Failures throw InputError.
class RealJvm {
 public:
  // `java` is a path, or a name on the PATH.
  explicit RealJvm(const std::string& java);

  [[nodiscard]] int jdk() const { return jdk_; }
  // Of a command line, only the flags of GC and its log: a scenario may come from anyone. Whatever the log's
  // flags name, it goes to gc.log.
  void set_flags(const std::vector<std::string>& options);
  [[nodiscard]] const std::vector<std::string>& flags() const { return flags_; }
  [[nodiscard]] Bytes object_overhead(const std::filesystem::path& folder) const;
  [[nodiscard]] ReplayResult replay(const std::string& plan, const std::filesystem::path& folder) const;

 private:
  [[nodiscard]] std::vector<std::string> command() const;

  std::string java_;
  int jdk_ = 0;
  std::vector<std::string> flags_;
};

}  // namespace gcsmith
