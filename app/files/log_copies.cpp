#include "app/files/log_copies.h"

#include <algorithm>

namespace gcsmith {
namespace {

constexpr std::size_t head_size = 512;

// Fewer only at the end.
std::string next_bytes(const ByteSource& source, std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  try {
    while (filled < size) {
      const std::size_t count = source(std::span(bytes).subspan(filled));
      if (count == 0) break;
      filled += count;
    }
  } catch (const CutShort&) {
    return bytes.substr(0, filled);  // a copy may be cut
  }
  return bytes.substr(0, filled);
}

struct Candidate {
  std::size_t index;
  std::string head;
};

// The first blocks in which two files differ, or their last ones.
std::pair<std::string, std::string> where_they_part(const std::vector<LogFile>& files, const Candidate& one,
                                                    const Candidate& other) {
  constexpr std::size_t block = std::size_t{16} << 10U;
  std::pair blocks(one.head, other.head);
  if (one.head != other.head || one.head.size() < head_size) return blocks;
  const ByteSource first = files[one.index].bytes();
  const ByteSource second = files[other.index].bytes();
  do {
    blocks = {next_bytes(first, block), next_bytes(second, block)};
  } while (blocks.first == blocks.second && blocks.first.size() == block);
  return blocks;
}

}  // namespace

std::vector<Copy> remove_copies(std::vector<LogFile>& files) {
  if (files.size() < 2) return {};
  // Of identical files, the first that was named is sorted last, and stays.
  std::vector<Candidate> candidates;
  for (std::size_t index = files.size(); index-- > 0;) {
    if (!files[index].can_be_read_twice) continue;
    if (std::string head = next_bytes(files[index].bytes(), head_size); !head.empty())
      candidates.push_back({index, std::move(head)});
  }
  // In order of content, a file comes just before one that begins with it.
  std::ranges::stable_sort(candidates, [&](const Candidate& one, const Candidate& other) {
    const auto [first, second] = where_they_part(files, one, other);
    return first < second;
  });
  std::vector<Copy> copies;
  std::vector<bool> is_copy(files.size());
  for (std::size_t at = candidates.size(); at-- > 1;) {
    const auto [shorter, longer] = where_they_part(files, candidates[at - 1], candidates[at]);
    if (!longer.starts_with(shorter)) continue;
    const std::size_t next = candidates[at].index;
    is_copy[candidates[at - 1].index] = true;
    copies.push_back(
        {files[candidates[at - 1].index].name, is_copy[next] ? copies.back().original : files[next].name});
  }
  std::vector<LogFile> originals;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!is_copy[index]) originals.push_back(std::move(files[index]));
  }
  files = std::move(originals);
  return copies;
}

}  // namespace gcsmith
