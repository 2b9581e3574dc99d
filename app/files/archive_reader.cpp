#include "app/files/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

namespace gcsmith {
namespace {

constexpr std::size_t block = std::size_t{64} << 10U;

// libarchive gives names in the locale's encoding, and none where that is ASCII and the name is not.
int next_header_in_utf8(archive* reader, archive_entry** entry) {
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  auto* const before = uselocale(utf8);
  const int status = archive_read_next_header(reader, entry);
  uselocale(before);
  return status;
}

}  // namespace

ArchiveReader::ArchiveReader(std::string name, ByteSource source, Layer layer)
    : name_(std::move(name)),
      source_(std::move(source)),
      input_(block),
      archive_(archive_read_new(), archive_read_free) {
  // Only what is named here is linked from the static library.
  const auto parts =
      layer == Layer::compression
          ? std::vector{archive_read_support_filter_xz, archive_read_support_filter_bzip2,
                        archive_read_support_filter_zstd, archive_read_support_format_raw,
                        archive_read_support_format_empty}
          : std::vector{archive_read_support_format_tar, archive_read_support_format_zip_streamable};
  for (const auto support : parts) support(archive_.get());
  const auto pull = [](archive* /*reader*/, void* self, const void** bytes) -> la_ssize_t {
    *bytes = static_cast<ArchiveReader*>(self)->input_.data();
    return static_cast<ArchiveReader*>(self)->refill();
  };
  if (archive_read_open(archive_.get(), this, nullptr, pull, nullptr) < ARCHIVE_WARN) fail();
}

// A failure looks like the end, so that libarchive still gives what it has.
std::ptrdiff_t ArchiveReader::refill() noexcept {
  std::size_t count = 0;
  try {
    if (!has_run_out_) count = source_(input_);
  } catch (...) {
    failure_ = std::current_exception();
  }
  has_run_out_ = count == 0;
  return static_cast<std::ptrdiff_t>(count);
}

void ArchiveReader::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* const text = archive_error_string(archive_.get());
  const std::string_view reason = text != nullptr ? text : "";
  if (has_run_out_ && reason.find("CRC") == std::string_view::npos) throw CutShort(name_);
  throw InputError("cannot read {}: it is damaged or encrypted ({})", name_,
                   reason.substr(0, reason.find('\n')));
}

bool ArchiveReader::is_compressed() const { return archive_filter_count(archive_.get()) > 1; }

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
  archive_entry* entry = nullptr;
  output_ = {};
  const int status = next_header_in_utf8(archive_.get(), &entry);
  if (status == ARCHIVE_EOF && !failure_) return std::nullopt;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  const char* const name = archive_entry_pathname(entry);
  const bool is_size_known = archive_entry_size_is_set(entry) != 0;
  const bool is_file = S_ISREG(archive_entry_filetype(entry));
  return Entry{name != nullptr ? name : "unnamed", archive_read_header_position(archive_.get()),
               is_file && (!is_size_known || archive_entry_size(entry) > 0), is_size_known};
}

// By blocks, since archive_read_data drops what it has gathered when it meets a cut.
std::size_t ArchiveReader::read(std::span<char> buffer) {
  while (output_.empty()) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    const int status = archive_read_data_block(archive_.get(), &bytes, &size, &offset);
    if (status == ARCHIVE_EOF) return 0;
    if (status != ARCHIVE_OK) fail();
    output_ = {static_cast<const char*>(bytes), size};
  }
  const std::size_t count = output_.copy(buffer.data(), buffer.size());
  output_.remove_prefix(count);
  return count;
}

}  // namespace gcsmith
