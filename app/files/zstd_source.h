#pragma once

#include <zstd.h>

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/read.hpp>
#include <ios>
#include <memory>
#include <vector>

namespace gcsmith {

// Boost's own zstd filter takes a file that was cut short for a whole one.
class ZstdDecompressor : public boost::iostreams::multichar_input_filter {
 public:
  template <class Source>
  std::streamsize read(Source& source, char* out, std::streamsize size) {
    ZSTD_outBuffer output{out, static_cast<std::size_t>(size), 0};
    while (output.pos == 0) {
      bool at_end = false;
      if (input_.pos == input_.size) {
        const auto count =
            boost::iostreams::read(source, bytes_.data(), static_cast<std::streamsize>(bytes_.size()));
        at_end = count < 0;
        if (at_end && wanted_ == 0) return -1;
        input_ = {bytes_.data(), at_end ? 0 : static_cast<std::size_t>(count), 0};
      }
      wanted_ = ZSTD_decompressStream(context_.get(), &output, &input_);
      if (ZSTD_isError(wanted_) != 0 || (at_end && output.pos == 0)) throw std::ios::failure("bad zstd data");
    }
    return static_cast<std::streamsize>(output.pos);
  }

 private:
  std::shared_ptr<ZSTD_DCtx> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::vector<char> bytes_ = std::vector<char>(ZSTD_DStreamInSize());
  ZSTD_inBuffer input_{};
  std::size_t wanted_ = 0;  // zero between frames
};

}  // namespace gcsmith
