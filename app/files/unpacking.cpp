#include "app/files/unpacking.h"

#include "app/files/archive_reader.h"
#include "app/files/gzip_source.h"
#include "app/files/rewindable.h"

namespace gcsmith {
namespace {

bool starts_as_gzip(Rewindable& stream) {
  std::string mark(gzip_mark.size(), '\0');
  for (char& each : mark) stream.read({&each, 1});
  stream.rewind();
  return mark == gzip_mark;
}

// Takes one compression off, if there is one.
bool decompress(const std::string& name, ByteSource& source) {
  const auto stream = std::make_shared<Rewindable>(std::move(source));
  source = bytes_of(stream);
  if (starts_as_gzip(*stream)) {
    stream->stop_remembering();
    source = gunzipped(name, source);
    return true;
  }
  const auto reader = std::make_shared<ArchiveReader>(name, source, ArchiveReader::Layer::compression);
  stream->stop_remembering();
  if (!reader->is_compressed()) {
    stream->rewind();
    return false;
  }
  source = reader->next() ? bytes_of(reader) : [](std::span<char> /*buffer*/) { return std::size_t{0}; };
  return true;
}

}  // namespace

// A log shrinks to a thirtieth at best.
ByteSource metered(std::string name, ByteSource source, std::shared_ptr<Expansion> expansion) {
  return [name = std::move(name), source = std::move(source),
          expansion = std::move(expansion)](std::span<char> buffer) {
    constexpr std::uint64_t always_allowed = std::uint64_t{1} << 30U;
    constexpr std::uint64_t largest_ratio = 500;
    const std::size_t count = source(buffer);
    expansion->expanded += count;
    if (expansion->expanded > always_allowed && expansion->expanded / largest_ratio > expansion->stored)
      throw InputError(
          "cannot read {}: it expands to more than 1GB and to {} times its size; unpack it first if that is "
          "right",
          name, largest_ratio);
    return count;
  };
}

Unpacked decompressed(const std::string& name, ByteSource source,
                      const std::shared_ptr<Expansion>& expansion) {
  try {
    int depth = 0;
    for (; decompress(name, source); ++depth) {
      if (depth == deepest_packing)
        throw InputError("cannot read {}: it is compressed more than {} times over", name, deepest_packing);
      source = metered(name, std::move(source), expansion);
    }
    return {std::move(source), depth > 0};
  } catch (const InputError&) {
    return {[failure = std::current_exception()](std::span<char> /*buffer*/) -> std::size_t {
      std::rethrow_exception(failure);
    }};
  }
}

bool is_archive(ByteSource& source) {
  const auto stream = std::make_shared<Rewindable>(std::move(source));
  source = bytes_of(stream);
  bool has_entry = false;
  try {
    // The NULs that rotation leaves at the head of a log look like a tar with nothing in it.
    has_entry = ArchiveReader("", source, ArchiveReader::Layer::container).next().has_value();
  } catch (const InputError&) {
    has_entry = false;  // a failure of the stream itself comes again when it is read
  }
  stream->rewind();
  stream->stop_remembering();
  return has_entry;
}

}  // namespace gcsmith
