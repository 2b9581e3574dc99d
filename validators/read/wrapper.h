#pragma once

// Takes off what a container runtime, syslog or a service manager has put around each line.

#include <optional>
#include <string>

namespace gcsmith {

class Wrapper {
 public:
  // The JSON of Docker and of journald.
  static std::optional<Wrapper> of_json(std::string_view line);
  // Any prefix of the same shape as this one: the same punctuation, with any letters and digits between.
  static Wrapper of_prefix(std::string_view prefix);

  struct Content {
    std::string_view text;
    bool goes_on = false;  // in the next line
  };
  // Gives nothing for a line that is not wrapped in this way.
  std::optional<Content> unwrap(std::string_view line);

  [[nodiscard]] bool is_json() const { return prefix_.empty(); }

 private:
  std::optional<Content> unwrap_json(std::string_view line);

  std::string prefix_, text_;
};

}  // namespace gcsmith
