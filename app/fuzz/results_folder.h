#pragma once

// What a campaign leaves: a folder for each finding, their list, and JUnit XML.

#include "app/fuzz/campaign.h"

namespace gcsmith {

class ResultsFolder {
 public:
  // Throws InputError if it has results already, unless `force` is given.
  ResultsFolder(std::filesystem::path folder, bool force);

  // Gives a line for each new finding.
  [[nodiscard]] std::vector<std::string> write(const Casebook& casebook, const Support& support,
                                               const std::string& parser_options) const;

 private:
  void remove_earlier_findings() const;

  OutputFolder made_;
  const std::filesystem::path& folder_ = made_.path();
};

}  // namespace gcsmith
