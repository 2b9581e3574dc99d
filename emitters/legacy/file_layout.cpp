#include "emitters/legacy/file_layout.h"

#include <fmt/core.h>

#include "emitters/legacy/patterns.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace legacy;

struct Build {
  int since;
  std::size_t vm_name;
  std::int64_t hotspot;  // none: it has no banner and no notices
  std::string_view update, details;
};
constexpr std::array<Build, 3> builds{{
    {6, 0, 0, "", ""},
    {7, 1, 24, "80-b11",
     "linux-amd64 JRE (1.7.0_80-b15), built on Apr 10 2015 19:53:14 by \"java_re\" with gcc 4.3.0 20080428 "
     "(Red Hat 4.3.0-8)"},
    {8, 0, 25, "472-b08",
     "linux-amd64 JRE (Zulu 8.90.0.19-CA-linux64) (1.8.0_472-b08), built on Oct  4 2025 15:59:40 by "
     "\"zulu_re\" with gcc 7.3.0"},
}};

}  // namespace

void FileLayout::begin(const JvmSetup& setup) {
  jdk_ = setup.jdk;
  memory_ = setup.host.memory;
  rotates_ = !out_.sink().rotating_path().empty() && options_.file_count > 0 && options_.file_size;
  if (options_.to_file) print_banner();
}

void FileLayout::print_banner() {
  const Build& build = row_for(jdk_, builds);
  if (build.hotspot == 0) return;
  out_.line(vm_version, build.vm_name, build.hotspot, build.update, build.details);
  out_.put(memory, kibibytes(4), memory_, align_down(scaled(memory_, 0.8731), kibibytes(4)));
  out_.line(legacy::swap, Bytes{}, Bytes{});
  out_.put(flags_title);
  std::string listing;
  for (const std::string& option : options_.flag_listing) listing += option + ' ';
  out_.append(listing);
  out_.end_line();
}

void FileLayout::rotate(const Moment& now) {
  constexpr std::size_t longest_path = 1000;
  const std::string_view path = out_.sink().rotating_path().substr(0, longest_path);
  const std::string date = rfc3339(now.date());
  const std::string day = date.substr(0, 10);
  const std::string time = date.substr(11, 8);
  const auto print_notice = [&](bool is_new) {
    out_.line(rotation_notice, day, time, is_new, fmt::format("{}.{}", path, file_number_));
  };

  const bool has_notices = row_for(jdk_, builds).hotspot != 0;
  if (has_notices && options_.file_count > 1) print_notice(false);
  out_.flush();
  out_.sink().start_next_file();
  file_began_ = out_.size();
  file_number_ = (file_number_ + 1) % options_.file_count;
  if (!has_notices) return;
  options_.file_count > 1 ? print_notice(true) : out_.line(rewind_notice, path, day, time);
  print_banner();
}

}  // namespace gcsmith
