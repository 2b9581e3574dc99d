#pragma once

// The -Xlog grammar: [selections][:[output][:[decorators][:options]]]. Source: logConfiguration.cpp.

#include <string>
#include <vector>

#include "emitters/unified/channels.h"
#include "emitters/unified/decorators.h"
#include "emitters/unified/writer.h"
#include "sim/flags/java_flags.h"

namespace gcsmith {

struct LogSelection {
  std::vector<std::string> tags;
  bool wildcard = false;
  Level level = Level::info;

  [[nodiscard]] bool matches(const std::vector<std::string_view>& tag_set) const;
};

struct LogOutput {
  enum class Kind : std::uint8_t { standard_output, standard_error, file };

  // The last selection that matches decides.
  [[nodiscard]] Level level_of(const std::vector<std::string_view>& tag_set) const;
  [[nodiscard]] Channels channels() const;

  Kind kind = Kind::standard_output;
  std::string path;
  std::vector<LogSelection> selections;
  Decorators decorators;
  std::int64_t file_count = 5;
  Bytes file_size = mebibytes(20);
  std::vector<OptionWarning> option_warnings;  // those given while this output was open and showed `gc`
};

struct LogConfiguration {
  std::vector<LogOutput> outputs;  // standard output, standard error, then the files
  bool warns_on_standard_output = true;
};

// With the host's name for %hn, on the JDKs that know it.
std::string with_host_name(std::string path, int jdk, std::string_view host);

// With no logging flag, the usual full detail goes to standard output. Throws Refusal for a bad -Xlog.
LogConfiguration configure_logging(JavaFlags& flags, bool has_logging_flags);

}  // namespace gcsmith
