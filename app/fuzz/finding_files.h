#pragma once

// The folder of one finding: its log, the values, and a report to paste.

#include <filesystem>

#include "app/fuzz/casebook.h"

namespace gcsmith {

inline constexpr auto finding_files = words("gc.log", "scenario.toml", "finding.json", "report.md");

// In a line, such as "it counts 3 pauses, and the log has 4".
std::string headline_of(const Acceptable& expected, const Verdict& verdict);

// `parser_options` are those of `gcsmith fuzz` that name the parser. Gives the text of the report.
std::string write_finding(const std::filesystem::path& folder, const std::string& key, const Failure& example,
                          std::int64_t failures, const std::string& parser_options);

struct StoredFinding {
  // Throws InputError.
  explicit StoredFinding(const std::filesystem::path& folder);

  std::string log;
  Acceptable expected;
};

}  // namespace gcsmith
