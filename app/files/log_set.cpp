#include "app/files/log_set.h"

#include <algorithm>
#include <filesystem>

#include "app/files/archive_reader.h"
#include "app/files/log_copies.h"
#include "app/files/log_order.h"
#include "app/files/spool.h"
#include "app/files/table_exports.h"
#include "app/files/unpacking.h"
#include "sim/printable.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 100'000;

// Among these are the shadows that the Finder adds to an archive.
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

// gc.log.9 comes before gc.log.10.
std::pair<std::size_t, std::string_view> name_order(std::string_view name) { return {name.size(), name}; }

ByteSource then_cut(std::string name, ByteSource source) {
  return [name = std::move(name), source = std::move(source)](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    return count > 0 ? count : throw CutShort(name);
  };
}

class Gatherer {
 public:
  void add_path(const std::string& path) {
    std::error_code missing;
    const bool is_regular = path != "-" && fs::is_regular_file(path, missing);
    const std::string name = input_name(path);
    expansion_ = std::make_shared<Expansion>();
    Unpacked stream = decompressed(name, stored_bytes(path, expansion_), expansion_);
    if (is_archive(stream.bytes)) {
      const bool is_seekable = is_regular && !stream.was_compressed;
      if (is_seekable) expansion_->stored = fs::file_size(path, missing);
      add_members(name,
                  is_seekable ? [path](std::int64_t offset) { return stored_bytes(path, offset); }
                              : spool_.copy(name, stream.bytes),
                  1);
    } else if (is_regular) {
      add({name, [path] {
             return [file = std::make_shared<InputFile>(path)](std::span<char> buffer) {
               return file->read(buffer);
             };
           }});
    } else {
      add({name, [bytes = stream.bytes] { return bytes; }, false});
    }
  }

  std::vector<LogFile> files;

 private:
  void add(LogFile file) {
    if (files.size() == most_files)
      throw InputError("{}: a log may have at most {} files", file.name, most_files);
    files.push_back(std::move(file));
  }

  struct Listing {
    std::vector<ArchiveReader::Entry> entries;
    bool is_cut = false;
  };

  [[nodiscard]] Listing list(const std::string& name, const Seekable& archive) const {
    Listing listing;
    std::vector<char> ignored(std::size_t{64} << 10U);
    try {
      ArchiveReader reader(name, archive(0), ArchiveReader::Layer::container);
      const ByteSource content = metered(
          name, [&](std::span<char> buffer) { return reader.read(buffer); }, expansion_);
      while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
        if (entry->has_content && !is_hidden(entry->name)) listing.entries.push_back(*entry);
        if (listing.entries.size() > most_files)
          throw InputError("{}: a log may have at most {} files", name, most_files);
        // To pass over such an entry is to inflate it.
        while (!entry->is_size_known && content(ignored) > 0) {
        }
      }
    } catch (const CutShort&) {
      if (listing.entries.empty()) throw;
      listing.is_cut = true;
    }
    return listing;
  }

  // NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
  void add_members(const std::string& archive_name, const Seekable& archive, int depth) {
    if (depth > deepest_packing)
      throw InputError("cannot read {}: archives are nested more than {} deep", archive_name,
                       deepest_packing);
    Listing listing = list(archive_name, archive);
    const std::int64_t cut_offset = listing.is_cut ? listing.entries.back().offset : -1;
    std::ranges::stable_sort(listing.entries, {}, [](const auto& entry) { return name_order(entry.name); });
    for (const ArchiveReader::Entry& entry : listing.entries) {
      const std::string name = archive_name + "/" + printable_on_one_line(entry.name);
      const auto open = [=, offset = entry.offset, expansion = expansion_] {
        const auto reader =
            std::make_shared<ArchiveReader>(name, archive(offset), ArchiveReader::Layer::container);
        if (!reader->next()) throw InputError("cannot read {}: the archive is damaged", name);
        const auto stored = [reader](std::span<char> buffer) { return reader->read(buffer); };
        const ByteSource bytes = decompressed(name, metered(name, stored, expansion), expansion).bytes;
        return offset == cut_offset ? then_cut(name, bytes) : bytes;
      };
      if (ByteSource bytes = open(); is_archive(bytes)) {
        add_members(name, spool_.copy(name, bytes), depth + 1);
      } else {
        add({name, open});
      }
    }
  }

  Spool spool_;
  std::shared_ptr<Expansion> expansion_;  // of the file on disk that is being opened
};

void add_folder(const std::string& folder, std::vector<std::string>& paths) {
  const auto first = static_cast<std::ptrdiff_t>(paths.size());
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code dangling;
    if (entry.is_regular_file(dangling) && !is_hidden(entry.path())) paths.push_back(entry.path().string());
  }
  if (error) throw InputError("cannot read {}: {}", input_name(folder), error.message());
  std::ranges::sort(paths.begin() + first, paths.end(), {}, name_order);
}

// A caller that only wants the names of the files has nothing to tell.
void tell_on_opening(LogFile& file, std::vector<Copy> copies) {
  file.bytes = [bytes = std::move(file.bytes), copies = std::move(copies)] {
    for (const Copy& copy : copies)
      fmt::print(stderr, "gcsmith: {} is passed over, since all of it is in {}\n", copy.name, copy.original);
    return bytes();
  };
}

}  // namespace

std::vector<std::string> paths_in(const std::vector<std::string>& paths) {
  std::vector<std::string> all;
  for (const std::string& path : paths) {
    std::error_code missing;
    path != "-" && fs::is_directory(path, missing) ? add_folder(path, all) : all.push_back(path);
    if (all.size() > most_files)
      throw InputError("{}: a log may have at most {} files", input_name(path), most_files);
  }
  return all;
}

std::vector<LogFile> find_log_files(const std::vector<std::string>& paths) {
  Gatherer gatherer;
  for (const std::string& path : paths_in(paths)) gatherer.add_path(path);
  std::vector<LogFile>& files = gatherer.files;
  std::vector<Copy> copies = remove_copies(files);
  for (LogFile& file : files)
    file.bytes = [name = file.name, bytes = std::move(file.bytes)] { return rows_as_json(name, bytes()); };
  if (files.size() > 1 && std::ranges::all_of(files, &LogFile::can_be_read_twice)) sort_by_time(files);
  if (!copies.empty()) tell_on_opening(files.front(), std::move(copies));
  return std::move(files);
}

}  // namespace gcsmith
