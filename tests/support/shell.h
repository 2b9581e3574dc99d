#pragma once

#include <filesystem>

#include "tests/support/harness.h"

namespace gcsmith {

// Runs commands in a folder of its own, with the program under test on the PATH.
class Shell : public testing::Test {
 protected:
  struct Outcome {
    int status = 0;
    std::string out, err;
  };

  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] Outcome sh(const std::string& command) const;
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  // The names in a folder, in order, with a blank after each.
  [[nodiscard]] std::string files(const std::string& folder = ".") const;

 private:
  std::filesystem::path root_;
};

}  // namespace gcsmith
