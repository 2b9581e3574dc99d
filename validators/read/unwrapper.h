#pragma once

// Gives back the lines that a JVM wrote, from inside one wrapper or several. Parts of a line are joined
// again, each with those of its own stream.

#include <deque>
#include <functional>
#include <map>

#include "validators/read/wrapper.h"

namespace gcsmith {

class Unwrapper {
 public:
  struct Line {
    std::string_view text;
    std::string_view stream;   // empty if no wrapper tells
    bool is_innermost = true;  // false for one that lacked a wrapper
    std::string_view source;   // the pod or container, if a wrapper tells
  };
  // It returns false if it has added a wrapper, and the line is to be unwrapped further.
  using OnLine = std::function<bool(const Line&)>;

  explicit Unwrapper(OnLine on_line) : on_line_(std::move(on_line)) {}

  [[nodiscard]] bool is_empty() const { return layers_.empty(); }
  // Another wrapper may lie inside the text of a JSON record.
  [[nodiscard]] bool can_go_deeper() const;
  void add(std::unique_ptr<Wrapper> wrapper) { layers_.push_back({std::move(wrapper)}); }
  void clear() { layers_.clear(); }

  // Returns false, and does nothing, for a record of a JVM's that has another prefix.
  bool read(std::string_view line);
  [[nodiscard]] bool has_parts() const;
  // No more parts will come.
  void flush();

 private:
  struct Layer {
    std::unique_ptr<Wrapper> wrapper;
    std::vector<Wrapper::Content> contents;
    std::map<std::pair<std::string, std::string>, std::string> parts;  // by stream and source
    std::size_t held_bytes = 0;
  };

  void pass_on(std::size_t depth, std::string_view stream, std::string_view source);
  void split(std::string_view text, std::size_t depth, std::string_view stream, std::string_view source);

  OnLine on_line_;
  std::deque<Layer> layers_;
};

}  // namespace gcsmith
