#include "sim/flags/option_kinds.h"

#include <algorithm>
#include <array>

#include "sim/flags/catalog.h"
#include "sim/jdk.h"
#include "sim/text.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

// A name that ends in a star stands for all that begin so.
bool matches(std::string_view pattern, std::string_view word) {
  return pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1)) : word == pattern;
}

template <class Patterns>
bool matches_any(const Patterns& patterns, std::string_view word) {
  return std::ranges::any_of(patterns, [word](std::string_view pattern) { return matches(pattern, word); });
}

struct OtherOptions {
  Releases releases;
  std::string_view patterns;
};
// Each was tried on JDK 8, 11, 17, 21 and 25.
constexpr auto other_options = std::to_array<OtherOptions>({
    {{},
     "-D* -agentlib:* -agentpath:* -javaagent:* -server -client -ea -ea:* -da -da:* -esa -dsa "
     "-enableassertions -enableassertions:* -disableassertions -disableassertions:* -enablesystemassertions "
     "-disablesystemassertions -verbose* -noverify -verify -verifyremote -debug -showversion -version "
     "-splash:* "
     "-Xbatch -Xbootclasspath/a:* -Xcheck:jni -Xcomp -Xdebug -Xdiag -Xint -Xmixed -Xrs -Xrun* -Xshare:auto "
     "-Xshare:on -XshowSettings -XshowSettings:* -Xverify -Xverify:all -Xverify:none -Xverify:remote "
     "-Xmaxjitcodesize* -Xprof"},
    {{0, 8}, "-Xbootclasspath:* -Xbootclasspath/p:* -Xoss* -oss* -prof -Xsqnopause -Xoptimize -Xusealtsigs"},
    {{0, 9}, "-d64"},
    {{0, 22}, "-Xnoagent"},
    {{0, 23}, "-Xfuture -noasyncgc -cs -checksource"},
    {{9},
     "--add-modules=* --add-opens=* --add-exports=* --add-reads=* --class-path=* --module-path=* "
     "--upgrade-module-path=* --patch-module=* --limit-modules=* --illegal-access=* --show-version --version "
     "--show-module-resolution --dry-run"},
    {{11}, "--enable-preview --source=*"},
    {{17}, "--enable-native-access=*"},
    {{18}, "--finalization=*"},
    {{23}, "--sun-misc-unsafe-memory-access=*"},
    {{24}, "--illegal-native-access=*"},
});

bool is_old_size_option(std::string_view word) {
  return matches_any(words("-mx*", "-ms*", "-ss*"), word) &&
         (word.size() == 3 || (word[3] >= '0' && word[3] <= '9'));
}

bool is_text_flag(std::string_view name) {
  return name == "Flags" || name == "VMOptionsFile" ||
         std::ranges::any_of(std::array{8, newest_jdk}, [name](int jdk) {
           const FlagSpec spec = find_flag(jdk, name).value_or(FlagSpec{});
           return spec.type.starts_with("ccstr") && spec.topic.empty();
         });
}

std::string_view last_part_of(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

// The folder goes from between the start of the path and its last separator.
std::string without_folder(std::string_view option, std::size_t path) {
  if (option.substr(path).starts_with("file=")) path += 5;
  if (option.substr(path).starts_with('"')) ++path;
  return std::string(option.substr(0, path)).append(last_part_of(option.substr(path)));
}

}  // namespace

std::string_view flag_name(std::string_view option) {
  if (!option.starts_with("-XX:")) return {};
  option.remove_prefix(std::min(option.find_first_not_of("+-", 4), option.size()));
  return option.substr(0, option.find('='));
}

bool is_launcher(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('@')) return false;
  std::string name = lower_case(last_part_of(word));
  if (!name.starts_with('$') && !name.starts_with('%'))
    return matches_any(words("java", "java.exe", "javaw", "javaw.exe"), name);
  std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
  return matches_any(words("java", "javacmd", "javabin", "javaexe", "javaexec", "runjava"), name);
}

bool takes_next_word(std::string_view option) {
  return matches_any(
      words("-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path",
            "--add-modules", "--add-opens", "--add-exports", "--add-reads", "--patch-module",
            "--limit-modules", "--enable-native-access", "--source"),
      option);
}

bool takes_free_text(std::string_view option) {
  return matches_any(words("-D*", "@*", "-agent*", "-javaagent:*", "-splash:*", "-Xlog*", "-Xverbosegclog*",
                           "-Xbootclasspath*", "-Xoptionsfile=*", "-Xdump*", "-Xshareclasses*", "--*"),
                     option) ||
         is_text_flag(flag_name(option));
}

bool may_bear_on_gc(std::string_view word) {
  return matches_any(words("-X*", "-verbose:gc", "-verbosegc", "-noclassgc"), word) ||
         is_old_size_option(word);
}

bool looks_like_java_option(std::string_view word) {
  return may_bear_on_gc(word) || matches_any(words("-D*", "-jar", "-cp", "-classpath", "-server", "-ea",
                                                   "-javaagent:*", "-agentlib:*", "-agentpath:*", "--add-*"),
                                             word);
}

bool is_unrelated_to_gc(int jdk, std::string_view option) {
  return std::ranges::any_of(other_options, [&](const OtherOptions& others) {
    return others.releases.has(jdk) && matches_any(split(others.patterns, ' '), option);
  });
}

bool is_for_launcher_only(std::string_view option) {
  return matches_any(words("-server", "-client", "-d64", "-showversion", "-version", "--show-version",
                           "--version", "-noverify", "-verify", "-verifyremote", "-debug", "-Xdiag",
                           "-XshowSettings*", "-splash:*", "--class-path=*", "--source=*"),
                     option);
}

std::string modern_spelling(std::string_view option) {
  if (option == "-verbosegc") return "-verbose:gc";
  if (option == "-noclassgc" || is_old_size_option(option)) return "-X" + std::string(option.substr(1));
  return std::string(option);
}

std::string without_private_text(std::string_view option) {
  const std::string_view stem = option.substr(0, option.find_first_of("=:"));
  if (option.starts_with("-D")) return std::string(option.substr(0, option.find('=')));
  if (option.starts_with("-XX:")) {
    const std::size_t equals = option.find('=');
    const bool is_plain =
        option.find_first_of("/\\ ") == std::string_view::npos && !is_text_flag(flag_name(option));
    return std::string(is_plain ? option : option.substr(0, equals));
  }
  if (stem == option)
    return std::string(option.starts_with('@') ? without_folder(option, 1) : last_part_of(option));
  if (stem == "-Xloggc" || stem == "-Xverbosegclog") return without_folder(option, stem.size() + 1);
  if (stem == "-Xlog") {
    const std::size_t colon = option.find(':', stem.size() + 1);
    return colon == std::string_view::npos ? std::string(option) : without_folder(option, colon + 1);
  }
  const bool is_of_gc = matches_any(words("-Xgc", "-Xgcpolicy", "-Xtune", "-Xshare", "-verbose"), stem);
  return std::string(is_of_gc ? option : last_part_of(stem));
}

}  // namespace gcsmith
