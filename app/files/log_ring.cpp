#include "app/files/log_ring.h"

#include <fmt/core.h>

#include <charconv>

namespace gcsmith {
namespace {

// OpenJ9 says where in the name the number goes, and counts from 1.
constexpr std::string_view sequence_mark = "%seq";

std::size_t mark_in(const LogRing& ring) {
  return ring.rotation.by_writer ? ring.name.find(sequence_mark) : std::string::npos;
}

}  // namespace

std::string LogRing::archive_name(std::int64_t index) const {
  if (const std::size_t at = mark_in(*this); at != std::string::npos)
    return std::string(name).replace(at, sequence_mark.size(), fmt::format("{:03}", index + 1));
  if (rotation.by_writer) return fmt::format("{}.{}", name, index);
  return fmt::format("{}.{:0{}}", name, index, std::to_string(rotation.file_count - 1).size());
}

std::string LogRing::open_name(std::int64_t index) const {
  if (!rotation.by_writer || rotation.file_count == 0) return name;
  if (!rotation.marks_open_file) return archive_name(index);
  return rotation.file_count > 1 ? archive_name(index) + ".current" : name;
}

// A ring may have billions of names, so the number is read from the file's.
bool LogRing::may_write(const std::string& file) const {
  if (file == name || file == open_name(0)) return true;
  const bool counts_from_one = mark_in(*this) != std::string::npos;
  const std::size_t first = counts_from_one ? mark_in(*this) : name.size() + 1;
  for (std::size_t end = first + 1; rotates() && end <= file.size(); ++end) {
    std::int64_t number = 0;
    std::from_chars(file.data() + first, file.data() + end, number);
    if (number < (counts_from_one ? 1 : 0)) continue;
    const std::int64_t index = number - (counts_from_one ? 1 : 0);
    if (index < rotation.file_count && (file == archive_name(index) || file == open_name(index))) return true;
  }
  return false;
}

// A JVM numbers its files from the first on without a gap, which tells them from a copy such as gc.log.2024.
std::set<std::string> LogRing::earlier_ring_among(const std::set<std::string>& files) const {
  constexpr int most_digits = 3;
  std::set<std::string> ring;
  const auto follow = [&](const auto& name_at) {
    for (std::int64_t index = 0;; ++index) {
      const std::string file = name_at(index);
      if (!files.contains(file) && !files.contains(file + ".current")) return;
      ring.insert({file, file + ".current"});
    }
  };
  if (mark_in(*this) != std::string::npos) follow([&](std::int64_t index) { return archive_name(index); });
  for (int digits = 1; digits <= most_digits; ++digits)
    follow([&](std::int64_t index) { return fmt::format("{}.{:0{}}", name, index, digits); });
  std::erase_if(ring, [&](const std::string& file) { return !files.contains(file); });
  return ring;
}

}  // namespace gcsmith
