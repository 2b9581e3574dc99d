#pragma once

// Runs somebody's parser on a log, and takes down what it said.

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/process.h"
#include "sim/vocabulary.h"

namespace gcsmith {

struct ParserCommand {
  std::string line;            // for a shell; {} is the log
  bool is_persistent = false;  // it reads paths on standard input, and answers each with a line
  Duration tolerance{};        // for each pause, on top of the log's digits
  Duration timeout = std::chrono::seconds{20};
  Bytes largest_log = unlimited;
};

inline constexpr auto figure_keys = words("pause_count", "pause_total_ms", "pause_max_ms", "full_count");
using PauseFigures = std::array<std::optional<double>, figure_keys.size()>;

struct Answer {
  enum class Kind : std::uint8_t { read, refused, crashed, hung };

  [[nodiscard]] bool has_found_pauses() const {
    return std::ranges::any_of(figures, [](std::optional<double> each) { return each.value_or(0) > 0; });
  }

  Kind kind = Kind::read;
  PauseFigures figures;
  std::string message;  // the end of what it printed, if it failed
  Duration took{};
};

// One for each job.
class ParserDriver {
 public:
  ParserDriver(const ParserCommand& command, std::filesystem::path log_path)
      : command_(command), log_path_(std::move(log_path)) {}

  // Without a text, the file is missing.
  Answer ask(std::optional<std::string_view> text, Duration timeout);

 private:
  void put_log(std::optional<std::string_view> text) const;
  [[nodiscard]] Answer ask_once(Duration timeout) const;
  Answer ask_persistent(Duration timeout);

  const ParserCommand& command_;
  std::filesystem::path log_path_;
  std::unique_ptr<Process> process_;
  std::string first_read_;
};

}  // namespace gcsmith
