#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "emitters/records/text_buffer.h"

namespace gcsmith {

// A regular file is written under a temporary name and takes its place only on `commit`, so a failed run
// leaves what was there. One that is written directly stays as it is until the first write. Names that end in
// .gz or .zst are compressed. Failures throw InputError or ClosedPipe.
class OutputFile final : public ByteSink {
 public:
  enum class Mode : std::uint8_t { replace_when_done, write_directly };

  // "-" is standard output. Devices and pipes are always written directly.
  explicit OutputFile(const std::string& path, Mode mode = Mode::replace_when_done);
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  // Everything that can fail for want of space fails here.
  void close();
  void commit();

 private:
  struct Compressor;

  void write_raw(std::string_view bytes);
  void open_temporary();
  void begin();

  std::string name_;
  int handle_;
  bool owns_handle_ = false, has_old_text_ = false;
  std::filesystem::path destination_, temporary_;
  std::filesystem::path unused_;  // made to be written directly, and still empty
  std::unique_ptr<Compressor> compressor_;
};

// Whether two paths lead to one file, through links too, whether or not it exists yet. "-" is standard
// output.
bool is_same_file(const std::string& a, const std::string& b);

// Where a write to this path lands, even through a link to a file that does not exist yet.
std::filesystem::path final_target(std::filesystem::path path);

}  // namespace gcsmith
