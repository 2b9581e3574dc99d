#pragma once

// A line taken apart into its wordings and the text of their fields.

#include <functional>

#include "validators/read/observer.h"

namespace gcsmith {

struct Fragment {
  std::string wording;              // with {} for each value
  std::vector<std::string> values;  // with their padding
  std::string_view decorator;       // its name, if this is a column
};

struct LineAnatomy {
  std::int64_t number = 0;
  std::vector<Fragment> fragments;
};

class LineDissector final : public RecordObserver {
 public:
  explicit LineDissector(std::function<void(const LineAnatomy&)> use) : use_(std::move(use)) {}

  void on_attempt(std::span<const Column> columns) override;
  void on_record(const Record& record, std::optional<Channel> channel) override;
  void on_understood(std::int64_t line, std::string_view text) override;
  void on_mended(std::int64_t line, std::string_view text) override { on_understood(line, text); }
  void on_element(const XmlElement& element) override;

 private:
  std::function<void(const LineAnatomy&)> use_;
  LineAnatomy line_;
  std::string room_;
};

}  // namespace gcsmith
