#pragma once

// Takes off what a container runtime, a log shipper, syslog or a service manager has put around each line.

#include <memory>
#include <string>
#include <vector>

namespace gcsmith {

class Wrapper {
 public:
  struct Content {
    std::string_view text;    // one line or more
    std::string_view stream;  // "stdout" or "stderr", if the wrapper tells
    std::string_view source;  // the pod or container, where several share a file
    bool goes_on = false;     // in the next record of this source and stream
  };

  // Records in JSON, if this line holds one with a JVM's output in any of its fields. Until something has
  // been understood, any record of Docker's or journald's will do.
  static std::unique_ptr<Wrapper> of_json(std::string_view line, bool is_at_start);
  // Any prefix of the same shape as this one: the same punctuation, with any letters and digits between.
  // If tabs set it off, as many fields as follow the text in this line are taken off too.
  static std::unique_ptr<Wrapper> of_prefix(std::string_view prefix, std::string_view text);
  // The file's name or the line's number that grep adds, if a JVM's line follows them here.
  static std::unique_ptr<Wrapper> of_grep(std::string_view line);

  virtual ~Wrapper() = default;

  // Returns false for a line that is not wrapped in this way. The contents hold until the next call.
  virtual bool unwrap(std::string_view line, std::vector<Content>& contents) = 0;
  [[nodiscard]] virtual bool is_json() const = 0;
};

}  // namespace gcsmith
