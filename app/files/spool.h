#pragma once

#include <memory>

#include "validators/read/line_source.h"

namespace gcsmith {

// Bytes that can be read again from any offset.
using Seekable = std::function<ByteSource(std::int64_t offset)>;

// A temporary file with no name, for streams that have to be read out of order. It is made when first needed.
class Spool {
 public:
  // If the stream is cut short, so is each reading of the copy.
  Seekable copy(const std::string& name, const ByteSource& source);

 private:
  void append(std::span<const char> bytes);

  std::shared_ptr<const int> handle_;
  std::int64_t size_ = 0;
};

}  // namespace gcsmith
