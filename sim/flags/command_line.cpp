#include "sim/flags/command_line.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/flags/flag_values.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct ParserTraits {
  int since;
  std::string_view removal_notice;  // {0} is the name, {1} the whole option, {2} the release
  bool tenure_flags_set_threshold;
};
constexpr std::array<ParserTraits, 2> parser_traits{{
    {8, "ignoring option {1}; support was removed in {2}", false},
    {9, "Ignoring option {0}; support was removed in {2}", true},
}};

// Options that have nothing to do with GC, and the JDKs that take them.
struct OtherOption {
  std::string_view prefix;
  int since = 0, until = 99;
};
constexpr auto other_options = std::to_array<OtherOption>({
    {"-D"},
    {"-agentlib:"},
    {"-agentpath:"},
    {"-javaagent:"},
    {"-server"},
    {"-client"},
    {"-ea"},
    {"-da"},
    {"-esa"},
    {"-dsa"},
    {"-enable"},
    {"-disable"},
    {"-verbose"},
    {"-noverify"},
    {"-showversion"},
    {"-version"},
    {"-splash:"},
    {"-Xbatch"},
    {"-Xbootclasspath/a:"},
    {"-Xcheck"},
    {"-Xcomp"},
    {"-Xdebug"},
    {"-Xdiag"},
    {"-Xfuture"},
    {"-Xint"},
    {"-Xmixed"},
    {"-Xrs"},
    {"-Xrun"},
    {"-Xshare:"},
    {"-XshowSettings"},
    {"-Xverify"},
    {"-Xmaxjitcodesize"},
    {"-Xprof"},
    {"-Xnoagent", 0, 22},
    {"-Xbootclasspath", 0, 8},
    {"-d64", 0, 9},
    {"-Xoss", 0, 8},
    {"-XX:Flags="},
    {"--add-", 9},
    {"--class-path", 9},
    {"--module", 9},
    {"--upgrade-module-path", 9},
    {"--patch-module", 9},
    {"--limit-modules", 9},
    {"--illegal-access", 9},
    {"--show-version", 9},
    {"--enable-preview", 11},
    {"--enable-native-access", 17},
    {"--finalization", 18},
    {"--sun-misc-unsafe-memory-access", 23},
    {"--illegal-native-access", 24},
});

class OptionReader {
 public:
  OptionReader(int jdk, bool lenient)
      : flags_(jdk), traits_(row_for(jdk, parser_traits)), lenient_(lenient) {}

  void read(std::string_view option) {
    if (!read_memory_option(option) && !read_log_option(option) && !is_other_option(option)) {
      if (option.starts_with("-XX:")) {
        read_flag(option.substr(4));
      } else if (!lenient_) {
        throw Refusal("Unrecognized option: {}", option);
      }
    }
  }

  JavaFlags finish() && { return std::move(flags_); }

 private:
  [[nodiscard]] bool is_other_option(std::string_view option) const {
    return std::ranges::any_of(other_options, [&](const OtherOption& other) {
      return option.starts_with(other.prefix) && other.since <= flags_.jdk() && flags_.jdk() <= other.until;
    });
  }

  static std::uint64_t size_in(std::string_view option, std::string_view what, std::uint64_t minimum) {
    const auto size = parse_java_size(option.substr(4));
    if (!size || *size < minimum) throw Refusal("Invalid {} size: {}", what, option);
    return *size;
  }

  bool read_memory_option(std::string_view option) {
    if (option.starts_with("-Xmx")) {
      flags_.set("MaxHeapSize", std::to_string(size_in(option, "maximum heap", 1)));
    } else if (option.starts_with("-Xms")) {
      const std::uint64_t size = size_in(option, "initial heap", 0);
      flags_.set("InitialHeapSize", std::to_string(size));
      flags_.min_heap = whole_bytes(static_cast<double>(size));
    } else if (option.starts_with("-Xmn")) {
      const std::string size = std::to_string(size_in(option, "initial young generation", 1));
      flags_.set("NewSize", size);
      flags_.set("MaxNewSize", size);
    } else if (option.starts_with("-Xss")) {
      flags_.set("ThreadStackSize", std::to_string((size_in(option, "thread stack", 0) + 1023) / 1024));
    } else if (option.starts_with("-Xminf") || option.starts_with("-Xmaxf")) {
      read_free_ratio(option);
    } else if (option == "-Xnoclassgc") {
      flags_.set("ClassUnloading", "false");
    } else if (option == "-Xshare:off") {
      flags_.share_classes = false;
    } else if ((option == "-Xincgc" || option == "-Xconcgc") && flags_.exists("CMSIncrementalMode")) {
      flags_.set("UseConcMarkSweepGC", "true");
      if (option == "-Xincgc") flags_.set("CMSIncrementalMode", "true");
    } else {
      return false;
    }
    return true;
  }

  void read_free_ratio(std::string_view option) {
    const std::string text(option.substr(6));
    char* end = nullptr;
    const double share = std::strtod(text.c_str(), &end);
    const bool is_minimum = option.starts_with("-Xminf");
    if (text.empty() || *end != '\0' || !(share >= 0 && share <= 1)) {
      throw Refusal("Bad {} heap free percentage size: {}", is_minimum ? "min" : "max", option);
    }
    flags_.set(is_minimum ? "MinHeapFreeRatio" : "MaxHeapFreeRatio",
               std::to_string(static_cast<int>(share * 100)));
  }

  bool read_log_option(std::string_view option) {
    const bool unified = has_unified_logging(flags_.jdk());
    if (option.starts_with("-Xloggc:")) {
      flags_.log_file = option.substr(8);
      if (unified) {
        notify(Notice::Route::log_gc,
               fmt::format("-Xloggc is deprecated. Will use -Xlog:gc:{} instead.", *flags_.log_file));
      } else {
        flags_.set("PrintGC", "true");
        flags_.set("PrintGCTimeStamps", "true");
      }
    } else if (unified && (option == "-Xlog" || option.starts_with("-Xlog:"))) {
      flags_.xlog.emplace_back(option.substr(std::min<std::size_t>(6, option.size())));
    } else if (option == "-verbose:gc" || option == "-verbosegc") {
      if (unified) {
        flags_.xlog.emplace_back("gc");
      } else {
        flags_.set("PrintGC", "true");
      }
    } else {
      return false;
    }
    return true;
  }

  void read_flag(std::string_view option) {
    const bool has_sign = option.starts_with('+') || option.starts_with('-');
    const std::string_view body = option.substr(has_sign ? 1 : 0);
    const std::string_view name = body.substr(0, body.find('='));
    const auto spec = find_flag(flags_.jdk(), name);
    if (!spec) {
      if (lenient_) return;
      throw Refusal("Unrecognized VM option '{}'{}", body, suggestion(name));
    }
    if (spec->type == "removed") {
      notify(Notice::Route::console,
             fmt::format(fmt::runtime(traits_.removal_notice), name, option, spec->since));
      return;
    }
    if (!is_unlocked(*spec)) {
      if (lenient_ && !has_unified_logging(flags_.jdk())) return;
      throw Refusal("Error: VM option '{}' is {} and must be enabled via -XX:+{}.", name, spec->access,
                    unlock_flag(*spec));
    }
    if (!spec->since.empty()) {
      notify(Notice::Route::console,
             fmt::format(
                 "Option {} was deprecated in version {} and will likely be removed in a future release.",
                 name, spec->since));
    }
    flags_.set(name, value_of(*spec, option, body));
    if (traits_.tenure_flags_set_threshold && option == "+AlwaysTenure")
      flags_.set("MaxTenuringThreshold", "0");
    if (traits_.tenure_flags_set_threshold && option == "+NeverTenure")
      flags_.set("MaxTenuringThreshold", "16");
  }

  [[nodiscard]] std::string value_of(const FlagSpec& spec, std::string_view option,
                                     std::string_view body) const {
    const bool has_sign = option != body;
    const bool has_value = body.size() > spec.name.size();
    if (spec.type == "bool" && !has_sign) throw Refusal("Missing +/- setting for VM option '{}'", body);
    if (spec.type != "bool" && spec.type != "alias" && has_sign) {
      throw Refusal("Unexpected +/- setting in VM option '{}'", body);
    }
    if (has_sign == has_value) throw Refusal("Improperly specified VM option '{}'", body);
    if (has_sign) return option.starts_with('+') ? "true" : "false";
    return checked_value(flags_.jdk(), spec, body.substr(spec.name.size() + 1));
  }

  static std::string_view unlock_flag(const FlagSpec& spec) {
    return spec.access == "diagnostic" ? "UnlockDiagnosticVMOptions" : "UnlockExperimentalVMOptions";
  }

  bool is_unlocked(const FlagSpec& spec) {
    return spec.access.empty() || spec.name.starts_with("Unlock") || flags_.enabled(unlock_flag(spec));
  }

  [[nodiscard]] std::string suggestion(std::string_view name) const {
    constexpr std::size_t most_edits = 3;
    const std::string_view match = nearest(name, flag_names(flags_.jdk()));
    if (edit_distance(lower_case(name), lower_case(match)) > std::min(most_edits, name.size() / 4)) return {};
    const bool is_switch = find_flag(flags_.jdk(), match).value_or(FlagSpec{}).type == "bool";
    return fmt::format(". Did you mean '{}{}{}'?", is_switch ? "(+/-)" : "", match,
                       is_switch ? "" : "=<value>");
  }

  void notify(Notice::Route route, std::string text) { flags_.notices.push_back({route, std::move(text)}); }

  JavaFlags flags_;
  const ParserTraits& traits_;
  bool lenient_;
};

}  // namespace

JavaFlags parse_java_flags(int jdk, const std::vector<std::string>& options) {
  // The JVM looks for this one before it reads any other.
  bool lenient = false;
  for (const std::string& option : options) {
    if (option.ends_with("IgnoreUnrecognizedVMOptions")) lenient = option.starts_with("-XX:+");
  }
  OptionReader reader(jdk, lenient);
  for (const std::string& option : options) reader.read(option);
  return std::move(reader).finish();
}

}  // namespace gcsmith
