#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

struct zip;
struct zip_file;

namespace gcsmith {

// Failures throw InputError.
class ZipArchive {
 public:
  struct Entry {
    std::string name;
    std::uint64_t index = 0, stored_size = 0;
  };

  class Member {
   public:
    Member(std::shared_ptr<ZipArchive> archive, const Entry& entry);
    // Gives 0 at the end.
    std::size_t read(std::span<char> buffer);

   private:
    std::shared_ptr<ZipArchive> archive_;
    std::shared_ptr<zip_file> file_;
  };

  explicit ZipArchive(std::string path);

  // Its files, without folders.
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  [[noreturn]] void fail(const char* reason) const;

  std::string path_;
  std::shared_ptr<zip> archive_;
};

}  // namespace gcsmith
