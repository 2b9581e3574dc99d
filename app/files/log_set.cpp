#include "app/files/log_set.h"

#include <algorithm>
#include <filesystem>

#include "sim/input_error.h"
#include "sim/text.h"
#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 100'000;

// The earliest of each thing that can order a file.
struct Beginning final : EventHandler<Beginning> {
  void take(const Moment& moment) {
    lower(keys[0], moment.epoch_ms);
    lower(keys[1], moment.uptime ? Count{(*moment.uptime).count()} : Count{});
  }
  static void lower(Count& key, Count value) {
    if (value && (!key || *value < *key)) key = value;
  }
  void handle(const Stop& stop) {
    take(stop.start);
    take(stop.end);
    for (const Collection& collection : stop.collections) {
      take(collection.start);
      take(collection.end);
      lower(keys[2], collection.id);
    }
  }
  void handle(const LogBreak& /*log_break*/) {}
  void handle(const auto& event) { take(event.at); }

  std::array<Count, 3> keys;  // date, uptime, id
};

std::array<Count, 3> keys_of(const LogFile& file) {
  constexpr std::size_t step = 16 << 10;
  constexpr std::size_t furthest = 16 << 20;
  InputFile input = file.open();
  Beginning beginning;
  LogReader reader(beginning);
  std::size_t taken = 0;
  reader.read(file.name, [&](std::span<char> buffer) -> std::size_t {
    if (taken > furthest || beginning.keys != std::array<Count, 3>{}) return 0;
    const std::size_t count = input.read(buffer.first(std::min(buffer.size(), step)));
    taken += count;
    return count;
  });
  reader.finish();
  return beginning.keys;
}

// A file with no stamp has nothing yet, as the newest of a rotated set may.
void sort_by_time(std::vector<LogFile>& files) {
  std::vector<std::pair<std::array<Count, 3>, LogFile>> keyed;
  keyed.reserve(files.size());
  for (const LogFile& file : files) keyed.emplace_back(keys_of(file), file);
  const auto blank = std::stable_partition(
      keyed.begin(), keyed.end(), [](const auto& each) { return each.first != std::array<Count, 3>{}; });
  for (std::size_t key = 0; key < 3; ++key) {
    if (!std::all_of(keyed.begin(), blank,
                     [key](const auto& each) { return static_cast<bool>(each.first[key]); }))
      continue;
    std::stable_sort(keyed.begin(), blank,
                     [key](const auto& a, const auto& b) { return *a.first[key] < *b.first[key]; });
    std::ranges::transform(keyed, files.begin(), [](const auto& each) { return each.second; });
    return;
  }
}

void add_file(const std::string& path, std::vector<LogFile>& files) {
  if (lower_case(path).ends_with(".zip")) {
    const auto archive = std::make_shared<ZipArchive>(path);
    for (const ZipArchive::Entry& entry : archive->entries()) {
      // The Finder adds a shadow of each file.
      if (!entry.name.starts_with("__MACOSX/")) files.push_back({path + "/" + entry.name, archive, entry});
    }
  } else {
    files.push_back({path});
  }
  if (files.size() > most_files) throw InputError("{}: a log may have at most {} files", path, most_files);
}

void add_folder(const std::string& folder, std::vector<LogFile>& files) {
  std::vector<std::string> paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code dangling;
    if (entry.is_regular_file(dangling) && !entry.path().filename().string().starts_with('.'))
      paths.push_back(entry.path().string());
  }
  if (error) throw InputError("cannot read {}: {}", folder, error.message());
  // gc.log.9 comes before gc.log.10.
  std::ranges::sort(paths, {},
                    [](const std::string& path) { return std::pair(path.size(), std::string_view(path)); });
  for (const std::string& path : paths) add_file(path, files);
}

}  // namespace

std::vector<LogFile> find_log_files(const std::vector<std::string>& paths) {
  std::vector<LogFile> files;
  bool can_be_read_twice = true;
  for (const std::string& path : paths) {
    std::error_code missing;
    const fs::file_status status = path == "-" ? fs::file_status{} : fs::status(path, missing);
    fs::is_directory(status) ? add_folder(path, files) : add_file(path, files);
    can_be_read_twice &= fs::is_directory(status) || fs::is_regular_file(status);
  }
  if (files.size() > 1 && can_be_read_twice) sort_by_time(files);
  return files;
}

}  // namespace gcsmith
