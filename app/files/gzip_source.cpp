#include "app/files/gzip_source.h"

#include <zlib.h>

#include <memory>

namespace gcsmith {
namespace {

class Inflater {
 public:
  Inflater(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(std::span<char> buffer) {
    const auto room =
        static_cast<uInt>(std::min<std::size_t>(buffer.size(), std::numeric_limits<int>::max()));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (!is_between_members_ || begin_member()) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      is_between_members_ = status == Z_STREAM_END;
      if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        throw InputError("cannot read {}: it is damaged ({})", name_,
                         stream_.msg != nullptr ? stream_.msg : "gzip");
      if (stream_.avail_out < room) break;
      if (!is_between_members_ && !has_input()) throw CutShort(name_);
    }
    return room - stream_.avail_out;
  }

 private:
  bool has_input() {
    if (stream_.avail_in > 0) return true;
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(source_(input_));
    return stream_.avail_in > 0;
  }
  // Files that were joined are read one after the other, and tapes pad with zeros.
  bool begin_member() {
    for (; has_input(); --stream_.avail_in, ++stream_.next_in) {
      if (*stream_.next_in != 0) return inflateReset(&stream_) == Z_OK;
    }
    return false;
  }

  std::string name_;
  ByteSource source_;
  std::vector<char> input_ = std::vector<char>(std::size_t{64} << 10U);
  z_stream stream_{};
  bool is_between_members_ = false;
};

}  // namespace

ByteSource gunzipped(std::string name, ByteSource source) {
  return [inflater = std::make_shared<Inflater>(std::move(name), std::move(source))](std::span<char> buffer) {
    return inflater->read(buffer);
  };
}

}  // namespace gcsmith
