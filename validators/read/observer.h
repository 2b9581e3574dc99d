#pragma once

#include <optional>
#include <span>

#include "emitters/unified/channels.h"
#include "emitters/unified/decorators.h"
#include "validators/read/ledger.h"
#include "validators/read/xml_element.h"

namespace gcsmith {

// Sees the records that a reader finds. A line's columns and records come first; then it is understood or
// not.
class RecordObserver {
 public:
  virtual ~RecordObserver() = default;

  virtual void on_attempt(std::span<const Column> columns) = 0;
  virtual void on_record(const Record& record, std::optional<Channel> channel) = 0;
  virtual void on_understood(std::int64_t line, std::string_view text) = 0;
  // The line was understood, though it is not as the JVM wrote it.
  virtual void on_mended(std::int64_t /*line*/, std::string_view /*text*/) {}
  virtual void on_remark(std::int64_t /*line*/, Standing /*standing*/, std::string_view /*rule*/,
                         std::string_view /*message*/) {}
  virtual void on_element(const XmlElement& element) = 0;
  virtual void on_open_end(std::int64_t /*line*/) {}
  virtual void on_new_run() {}
};

}  // namespace gcsmith
