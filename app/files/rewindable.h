#pragma once

#include <exception>
#include <memory>

#include "validators/read/line_source.h"

namespace gcsmith {

// Lets a stream that cannot seek be looked into, and then read from its start.
class Rewindable {
 public:
  explicit Rewindable(ByteSource source) : source_(std::move(source)) {}

  std::size_t read(std::span<char> buffer) {
    if (position_ < seen_.size()) {
      const std::size_t count = seen_.copy(buffer.data(), buffer.size(), position_);
      position_ += count;
      return count;
    }
    if (failure_) std::rethrow_exception(failure_);
    if (!remembers_) return has_ended_ ? 0 : source_(buffer);
    try {
      const std::size_t count = has_ended_ ? 0 : source_(buffer);
      has_ended_ = count == 0;
      position_ = seen_.append(buffer.data(), count).size();
      return count;
    } catch (const InputError&) {
      failure_ = std::current_exception();
      throw;
    }
  }
  [[nodiscard]] std::string_view seen() const { return seen_; }
  void rewind() { position_ = 0; }
  void stop_remembering() { remembers_ = false; }

 private:
  ByteSource source_;
  std::string seen_;
  std::size_t position_ = 0;
  std::exception_ptr failure_;
  bool remembers_ = true, has_ended_ = false;
};

template <class Reader>
ByteSource bytes_of(std::shared_ptr<Reader> reader) {
  return [reader = std::move(reader)](std::span<char> buffer) { return reader->read(buffer); };
}

}  // namespace gcsmith
