#include "app/replay/real_jvm.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "app/java_sources.h"
#include "app/process.h"
#include "emitters/legacy/options.h"
#include "sim/flags/override.h"
#include "sim/input_error.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;

// A flag with a name or a number for its value can name no file and no command.
bool is_harmless(const std::string& option) {
  static const std::regex plain(
      R"(-Xm[xsn]\d+[a-zA-Z]?|-Xshare:off|-verbose:gc|-XX:([+-]\w+|\w+=-?[\d.]+[kKmMgGtT]?|ShenandoahGC\w+=\w+))");
  return option.size() < 200 && std::regex_match(option, plain) &&
         option.find("GCLogFile") == std::string::npos && option.find("Dump") == std::string::npos;
}

std::string to_our_file(const std::string& option) {
  std::vector<std::string_view> parts = split(option, ':');
  parts.resize(std::max<std::size_t>(parts.size(), 4));
  // A path of Windows has a colon of its own.
  const bool has_drive = parts.size() > 4 && (parts[3].starts_with('\\') || parts[3].starts_with('/'));
  return fmt::format("-Xlog:{}:file=gc.log:{}", parts[1], parts[has_drive ? 4 : 3]);
}

}  // namespace

RealJvm::RealJvm(const std::string& java)
    : java_(java.find('/') == std::string::npos ? java : fs::absolute(java).string()) {
  if (fs::is_directory(java_) && java_ != java.substr(0, java.find('/'))) java_ += "/bin/java";
  const std::string version = run_program({java_, "-version"});
  std::smatch match;
  if (!std::regex_search(version, match, std::regex(R"(version "(?:1\.)?(\d{1,3}))")))
    throw InputError("{} does not print a Java version", java);
  jdk_ = std::stoi(match[1]);
  if (jdk_ < 8 || version.find("J9") != std::string::npos)
    throw InputError("replay needs HotSpot from JDK 8 on, and {} is not", java);
}

void RealJvm::set_flags(const std::vector<std::string>& options) {
  const bool is_unified = has_unified_logging(jdk_);
  std::vector<std::string> all = options;
  if (std::ranges::none_of(options, is_logging_option)) {
    for (const std::string_view flag : usual_print_flags)
      all.push_back(is_unified ? "" : "-XX:+" + std::string(flag));
    if (is_unified) all.emplace_back("-Xlog:gc*,gc+age=trace,safepoint::time,uptime,level,tags");
  }
  flags_.clear();
  for (const std::string& option : all) {
    if (is_harmless(option)) flags_.push_back(option);
    if (is_unified && option.starts_with("-Xlog:") && option != "-Xlog:disable" &&
        !option.starts_with("-Xlog:async"))
      flags_.push_back(to_our_file(option));
  }
  const auto first_log =
      std::ranges::find_if(flags_, [](const std::string& flag) { return flag.starts_with("-Xlog:"); });
  if (first_log != flags_.end()) {
    *first_log += ":filecount=0";
  } else {
    flags_.insert(flags_.begin(), "-Xloggc:gc.log");
  }
}

// These variables would add flags unseen.
std::vector<std::string> RealJvm::command() const {
  std::vector<std::string> words{"env",           "-u", "JAVA_TOOL_OPTIONS", "-u",
                                 "_JAVA_OPTIONS", "-u", "JDK_JAVA_OPTIONS",  java_};
  words.insert(words.end(), flags_.begin(), flags_.end());
  return words;
}

Bytes RealJvm::object_overhead(const fs::path& folder) const {
  std::vector<std::string> words = command();
  words.insert(words.end(), {"-XX:+PrintFlagsFinal", "-version"});
  const std::string listing = run_program(words, folder.string());
  fs::remove(folder / "gc.log");
  const auto is_on = [&](const std::string& flag) {
    return std::regex_search(listing, std::regex("bool " + flag + " +:?= true"));
  };
  const Bytes header{is_on("UseCompactObjectHeaders") ? 8 : is_on("UseCompressedClassPointers") ? 12 : 16};
  const Bytes length{4};
  constexpr Releases with_packed_arrays{23};
  const Bytes node = align_up(header + Bytes{is_on("UseCompressedOops") ? 8 : 16}, heap_word);
  return node + (with_packed_arrays.has(jdk_) ? header + length : align_up(header + length, heap_word));
}

ReplayResult RealJvm::replay(const std::string& plan, const fs::path& folder) const {
  const fs::path beside = fs::path(java_).replace_filename("javac");
  compile_java({fs::exists(beside) && beside.has_parent_path() ? beside.string() : "javac", "-source", "8",
                "-target", "8"},
               {"Replay"}, folder.string(), folder);
  std::vector<std::string> words = command();
  words.insert(words.end(), {"-cp", ".", "Replay"});
  Process process(words, folder.string());
  process.send(plan);
  process.close_input();
  process.await_end(never);

  constexpr std::string_view mark = "\nresult ";
  constexpr std::size_t digits = 9;
  const std::string said = process.out + process.err;
  const std::size_t at = said.rfind(mark);
  // A JVM that is told to exit on the error does so before Replay can report.
  if (at == std::string::npos && said.find("OutOfMemoryError") != std::string::npos)
    return {{}, "the JVM ended on it"};
  if (at == std::string::npos)
    throw InputError("the JVM did not finish the scenario:\n{}", said.substr(0, 2000));
  const std::string line = said.substr(at + mark.size(), said.find('\n', at + 1) - at - mark.size());
  return {std::chrono::milliseconds{std::stoll(line)},
          std::string(trimmed(std::string_view(line).substr(digits)))};
}

}  // namespace gcsmith
