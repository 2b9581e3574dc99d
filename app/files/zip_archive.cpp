#include "app/files/zip_archive.h"

#include <zip.h>

#include "sim/input_error.h"

namespace gcsmith {

ZipArchive::ZipArchive(std::string path) : path_(std::move(path)) {
  int code = 0;
  if (zip_t* const opened = zip_open(path_.c_str(), ZIP_RDONLY, &code)) {
    archive_.reset(opened, zip_discard);
    return;
  }
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> finished(&error, zip_error_fini);
  fail(zip_error_strerror(&error));
}

void ZipArchive::fail(const char* reason) const { throw InputError("cannot read {}: {}", path_, reason); }

std::vector<ZipArchive::Entry> ZipArchive::entries() const {
  std::vector<Entry> files;
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    zip_stat_t facts;
    if (zip_stat_index(archive_.get(), index, 0, &facts) != 0) fail(zip_strerror(archive_.get()));
    if (!std::string_view(facts.name).ends_with('/')) files.push_back({facts.name, index, facts.comp_size});
  }
  return files;
}

ZipArchive::Member::Member(std::shared_ptr<ZipArchive> archive, const Entry& entry)
    : archive_(std::move(archive)) {
  zip_file_t* const file = zip_fopen_index(archive_->archive_.get(), entry.index, 0);
  if (file == nullptr) archive_->fail(zip_strerror(archive_->archive_.get()));
  file_.reset(file, zip_fclose);
}

std::size_t ZipArchive::Member::read(std::span<char> buffer) {
  const zip_int64_t count = zip_fread(file_.get(), buffer.data(), buffer.size());
  if (count < 0) archive_->fail(zip_file_strerror(file_.get()));
  return static_cast<std::size_t>(count);
}

}  // namespace gcsmith
