#include "sim/flags/command_line.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/flags/flag_values.h"
#include "sim/flags/option_kinds.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct ParserTraits {
  int since;
  std::string_view removal_notice;  // {0} is the name, {1} the whole option, {2} the release
  bool tenure_flags_set_threshold;
  Bytes smallest_stack;
  std::string_view small_stack;  // {} is the smallest, in KB
};
constexpr std::array<ParserTraits, 2> parser_traits{{
    {8, "ignoring option {1}; support was removed in {2}", false, kibibytes(232),
     "The stack size specified is too small, Specify at least {}k"},
    {9, "Ignoring option {0}; support was removed in {2}", true, kibibytes(136),
     "The Java thread stack size specified is too small. Specify at least {}k"},
}};

constexpr Releases has_extension_folders{0, 8};
constexpr Releases has_vm_options_file{9};
constexpr Releases restricts_log_names{8, 8};
constexpr Releases limits_stack_size{9};
constexpr Releases takes_initial_size_for_xms{8, 8};

// The JVM keeps an old name's value under the new one.
constexpr auto renamed_flags = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"DefaultMaxRAMFraction", "MaxRAMFraction"},
    {"ParallelCMSThreads", "ConcGCThreads"},
    {"ParallelMarkingThreads", "ConcGCThreads"},
    {"UseGCTimeLimit", "UseGCOverheadLimit"},
});

std::string_view present_name(std::string_view name) {
  const auto* const found =
      std::ranges::find(renamed_flags, name, [](const auto& pair) { return pair.first; });
  return found == renamed_flags.end() ? name : found->second;
}

// Only the last part of the path is looked at.
bool is_valid_log_name(std::string_view path) {
  std::string name(path.substr(path.rfind('/') + 1));
  for (const std::string_view mark : {"%p", "%t"}) {
    if (const std::size_t at = name.find(mark); at != std::string::npos) name.replace(at, mark.size(), "-");
  }
  return lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string::npos;
}

class OptionReader {
 public:
  OptionReader(int jdk, bool lenient)
      : flags_(jdk), traits_(row_for(jdk, parser_traits)), lenient_(lenient) {}

  void read(std::string_view option) {
    if (option.starts_with("-D")) check_property(option);
    if (read_memory_option(option) || read_cms_option(option) || read_log_option(option) ||
        is_unrelated_to_gc(flags_.jdk(), option))
      return;
    if (option.starts_with("-XX:")) {
      read_flag(option.substr(4));
    } else if (option.starts_with("-Xbootclasspath:") || option.starts_with("-Xbootclasspath/p:")) {
      throw Refusal("{} is no longer a supported option.", option.substr(0, option.find(':')));
    } else if (lenient_) {
      unrecognized_.emplace_back(option);
    } else {
      throw Refusal("Unrecognized option: {}", option);
    }
  }

  JavaFlags finish(std::vector<std::string>* unrecognized) && {
    const Bytes stack = align_up(flags_.size("ThreadStackSize") * 1024, kibibytes(4));
    if (stack && stack < traits_.smallest_stack)
      throw Refusal("{}",
                    fmt::format(fmt::runtime(traits_.small_stack), traits_.smallest_stack / kibibytes(1)));
    if (unrecognized != nullptr) *unrecognized = std::move(unrecognized_);
    return std::move(flags_);
  }

 private:
  void check_property(std::string_view option) const {
    const std::string name = without_private_text(option);
    const bool has_value = option.size() > name.size() + 1;
    if (has_value && (name == "-Djava.ext.dirs" || name == "-Djava.endorsed.dirs") &&
        !has_extension_folders.has(flags_.jdk()))
      throw Refusal("{} is not supported.", name);
  }

  [[nodiscard]] std::uint64_t size_in(std::string_view option, std::string_view what,
                                      std::uint64_t minimum) const {
    const auto size = parse_size_on(flags_.jdk(), option.substr(4));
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
      if (flags_.given("MinHeapSize")) flags_.set("MinHeapSize", std::to_string(size));
    } else if (option.starts_with("-Xmn")) {
      const std::string size = std::to_string(size_in(option, "initial young generation", 1));
      flags_.set("NewSize", size);
      flags_.set("MaxNewSize", size);
    } else if (option.starts_with("-Xss")) {
      const Bytes size = whole_bytes(static_cast<double>(size_in(option, "thread stack", 0)));
      if (size > gibibytes(1) && limits_stack_size.has(flags_.jdk()))
        throw Refusal("Invalid thread stack size: {}", option);
      flags_.set("ThreadStackSize", std::to_string((size.count + 1023) / 1024));
    } else if (option.starts_with("-Xminf") || option.starts_with("-Xmaxf")) {
      read_free_ratio(option);
    } else if (option == "-Xnoclassgc") {
      flags_.set("ClassUnloading", "false");
    } else if (option == "-Xshare:off") {
      flags_.share_classes = false;
    } else {
      return false;
    }
    return true;
  }

  bool read_cms_option(std::string_view option) {
    const bool is_incremental = option == "-Xincgc" || option == "-Xnoincgc";
    if (!is_incremental && option != "-Xconcgc" && option != "-Xnoconcgc") return false;
    if (!flags_.exists(is_incremental ? "CMSIncrementalMode" : "UseConcMarkSweepGC")) return false;
    const bool turns_on = !option.starts_with("-Xno");
    read_flag(turns_on ? "+UseConcMarkSweepGC" : "-UseConcMarkSweepGC");
    if (is_incremental) flags_.set("CMSIncrementalMode", turns_on ? "true" : "false");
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
      if (restricts_log_names.has(flags_.jdk()) && !is_valid_log_name(*flags_.log_file)) {
        throw Refusal(
            "Invalid file name for use with -Xloggc: Filename can only contain the characters "
            "[A-Z][a-z][0-9]-_.%[p|t] but it has been {}. Note %p or %t can only be used once",
            *flags_.log_file);
      }
      if (unified) {
        flags_.xlog.emplace_back(option);
      } else {
        flags_.set("PrintGC", "true");
        flags_.set("PrintGCTimeStamps", "true");
      }
    } else if (unified && (option == "-Xlog" || option.starts_with("-Xlog:") || option == "-verbose:gc")) {
      flags_.xlog.emplace_back(option);
    } else if (option == "-verbose:gc") {
      flags_.set("PrintGC", "true");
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
    if (name == "Flags" || (name == "VMOptionsFile" && has_vm_options_file.has(flags_.jdk())))
      throw InputError("-XX:{} names a file, which is read only from a command line", name);
    if (lenient_ && is_passed_over(spec, option, body)) {
      unrecognized_.push_back(fmt::format("-XX:{}", option));
      return;
    }
    if (!spec) throw Refusal("Unrecognized VM option '{}'{}", body, suggestion(name));
    if (spec->type == "removed") {
      notify(Notice::Route::console,
             fmt::format(fmt::runtime(traits_.removal_notice), name, option, spec->since));
      return;
    }
    if (!is_unlocked(*spec)) {
      throw Refusal("Error: VM option '{}' is {} and must be enabled via -XX:+{}.", name, spec->access,
                    unlock_flag(*spec));
    }
    if (!spec->since.empty()) {
      notify(Notice::Route::console,
             fmt::format(
                 "Option {} was deprecated in version {} and will likely be removed in a future release.",
                 name, spec->since));
    }
    flags_.set(present_name(name), value_of(*spec, option, body));
    if (name == "InitialHeapSize" && takes_initial_size_for_xms.has(flags_.jdk()))
      flags_.min_heap =
          whole_bytes(static_cast<double>(parse_java_size(body.substr(name.size() + 1)).value_or(0)));
    if (traits_.tenure_flags_set_threshold && option == "+AlwaysTenure")
      flags_.set("MaxTenuringThreshold", "0");
    if (traits_.tenure_flags_set_threshold && option == "+NeverTenure")
      flags_.set("MaxTenuringThreshold", "16");
  }

  // Up to JDK 8, a flag that is locked or malformed counts as unrecognized too.
  bool is_passed_over(const std::optional<FlagSpec>& spec, std::string_view option, std::string_view body) {
    if (!spec) return true;
    if (has_unified_logging(flags_.jdk()) || spec->type == "removed") return false;
    return !is_unlocked(*spec) || !is_well_formed(*spec, option, body);
  }

  [[nodiscard]] bool is_well_formed(const FlagSpec& spec, std::string_view option,
                                    std::string_view body) const {
    const bool has_value = body.size() > spec.name.size();
    if (option != body) return !has_value && (spec.type == "bool" || spec.type == "alias");
    return has_value && spec.type != "bool" &&
           is_readable(flags_.jdk(), spec, body.substr(spec.name.size() + 1));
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
  std::vector<std::string> unrecognized_;
};

}  // namespace

bool ignores_unrecognized_options(const std::vector<std::string>& options) {
  bool ignores = false;
  for (const std::string& option : options) {
    if (flag_name(option) == "IgnoreUnrecognizedVMOptions") ignores = option.starts_with("-XX:+");
  }
  return ignores;
}

JavaFlags parse_java_flags(int jdk, const std::vector<std::string>& options,
                           std::vector<std::string>* unrecognized) {
  OptionReader reader(jdk, ignores_unrecognized_options(options));
  for (const std::string& option : options) reader.read(option == "-verbosegc" ? "-verbose:gc" : option);
  return std::move(reader).finish(unrecognized);
}

}  // namespace gcsmith
