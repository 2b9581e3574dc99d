#pragma once

// The files of a corpus. A log's manifest is written last, so a log that has one is whole.

#include <filesystem>

#include "app/corpus/coverage.h"

namespace gcsmith {

class CorpusFolder {
 public:
  // `command` is what makes this corpus. Throws InputError if the folder has files of these names that are
  // not of the same corpus, unless `force` is given.
  CorpusFolder(std::filesystem::path folder, const std::vector<Recipe>& recipes, const std::string& command,
               bool with_templates, bool force);

  // Writes the log unless an earlier run has. It may be called from several threads.
  [[nodiscard]] Coverage ensure(const Recipe& recipe) const;

 private:
  [[nodiscard]] std::filesystem::path path(const Recipe& recipe, std::string_view ending) const;
  [[nodiscard]] std::optional<Coverage> written(const Recipe& recipe) const;
  [[nodiscard]] Coverage write(const Recipe& recipe) const;

  std::filesystem::path folder_;
  bool with_templates_, resumes_ = false;
};

}  // namespace gcsmith
