#pragma once

#include <functional>

#include "emitters/records/fragment.h"
#include "validators/read/observer.h"

namespace gcsmith {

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
