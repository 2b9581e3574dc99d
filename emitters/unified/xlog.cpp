#include "emitters/unified/xlog.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/flags/flag_values.h"
#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::string_view full_detail = "gc*,gc+age=trace,safepoint::time,uptime,level,tags";
constexpr std::size_t most_tags = 5;
constexpr std::uint64_t most_files = 1000;
constexpr std::size_t most_outputs = 1000;

constexpr Releases warns_of_excess_parts{17};
constexpr Releases folds_lines{18};        // the first option that the console takes too
constexpr Releases defers_verbose_gc{21};  // until all options are read; -Xloggc then takes its place
constexpr Releases knows_host_name{23};
constexpr Releases has_async_modes{25};

template <class List>
std::optional<std::size_t> position_of(const List& list, std::string_view word) {
  const auto found = std::ranges::find(list, word);
  return found == list.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - list.begin()));
}

// Colons inside quotes belong to a file name, as does the one after a Windows drive letter.
std::vector<std::string_view> parts_of(std::string_view option) {
  std::vector<std::string_view> parts;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < option.size(); ++at) {
    if (option[at] == '"') quoted = !quoted;
    const bool is_drive = parts.size() == 1 && option.substr(at).starts_with(":\\");
    if (option[at] != ':' || quoted || is_drive) continue;
    parts.push_back(option.substr(start, at - start));
    start = at + 1;
  }
  if (quoted) throw Refusal("Missing terminating quote in -Xlog option '{}'", option);
  parts.push_back(option.substr(start));
  parts.resize(std::max<std::size_t>(parts.size(), 4));
  return parts;
}

std::string_view path_in(std::string_view output) {
  if (output.starts_with("file=")) {
    output.remove_prefix(5);
  } else if (output.find('=') < output.find('"')) {
    throw Refusal("Unsupported log output type: {}.", output);
  }
  if (output.find('"') != std::string_view::npos) {
    if (!output.starts_with('"') || output.find('"', 1) != output.size() - 1) {
      throw Refusal(
          "Output name can not be partially quoted. Either surround the whole name with quotation marks, or "
          "do not "
          "use quotation marks at all.");
    }
    output = output.substr(1, output.size() - 2);
  }
  if (output.empty()) throw Refusal("Error opening log file '': No such file or directory.");
  return output;
}

Decorators parse_decorators(std::string_view text) {
  Decorators decorators;
  if (lower_case(text) == "none") return decorators;
  for (const std::string_view word : split(text.empty() ? "uptime,level,tags" : text, ',')) {
    auto position = position_of(names_of<Decorator>, lower_case(word));
    if (!position) position = position_of(decorator_abbreviations, lower_case(word));
    if (!position) throw Refusal("Invalid decorator '{}'.", word);
    decorators.set(*position);
  }
  return decorators;
}

class Configurator {
 public:
  explicit Configurator(JavaFlags& flags) : flags_(flags), known_(log_tags(flags.jdk())) { reset(); }

  void read(std::string_view option) {
    if (option == "-verbose:gc") {
      is_verbose_ = defers_verbose_gc.has(flags_.jdk());
      if (!is_verbose_) add_to_standard_output("gc");
    } else if (option.starts_with("-Xloggc:")) {
      warn(fmt::format("-Xloggc is deprecated. Will use -Xlog:gc:{} instead.", option.substr(8)));
    } else {
      apply(option.substr(std::min(option.size(), std::string_view("-Xlog:").size())));
    }
  }

  void apply(std::string_view option) {
    if (option == "disable") {
      reset();
      configuration_.warns_on_standard_output = false;
    } else if (option == "help") {
      throw Refusal("-Xlog:help prints the JVM's help and runs nothing");
    } else if (!is_async(option)) {
      try {
        configure(parts_of(option));
      } catch (const Refusal& error) {
        throw Refusal("{} Invalid -Xlog option '-Xlog:{}'", error.what(), option);
      }
    }
  }

  // -XX:+PrintGC, -XX:+PrintGCDetails and -Xloggc still work, with a warning.
  void apply_old_flags() {
    const bool pauses = flags_.enabled("PrintGC");
    const bool details = flags_.enabled("PrintGCDetails");
    if (pauses) warn("-XX:+PrintGC is deprecated. Will use -Xlog:gc instead.");
    if (details) warn("-XX:+PrintGCDetails is deprecated. Will use -Xlog:gc* instead.");
    const std::string_view selection = details ? "gc*" : "gc";
    if (flags_.log_file) {
      configure({selection, *flags_.log_file, {}, {}});
    } else if (pauses || details || is_verbose_) {
      add_to_standard_output(selection);
    }
  }

  LogConfiguration finish() && { return std::move(configuration_); }

 private:
  void reset() {
    const Decorators usual = parse_decorators({});
    std::vector<LogOutput>& outputs = configuration_.outputs;
    outputs.resize(2, {.decorators = usual});
    outputs[1].kind = LogOutput::Kind::standard_error;
    for (LogOutput& output : outputs) output.selections.clear();
  }

  [[nodiscard]] bool is_async(std::string_view option) const {
    if (option == "async") return flags_.exists("AsyncLogBufferSize");
    return (option == "async:drop" || option == "async:stall") && has_async_modes.has(flags_.jdk());
  }

  // Its decorators stay as they are.
  void add_to_standard_output(std::string_view selection) {
    configuration_.outputs[0].selections.push_back(parse_selection(selection));
  }

  void warn(const std::string& text) {
    flags_.notices.push_back({Notice::Route::log_gc, text});
    for (LogOutput& output : configuration_.outputs) {
      const bool has_default =
          output.kind == LogOutput::Kind::standard_output && configuration_.warns_on_standard_output &&
          std::ranges::none_of(output.selections,
                               [](const LogSelection& each) { return each.matches({"gc"}); });
      if (has_default || output.level_of({"gc"}) <= Level::warning)
        output.option_warnings.push_back({text, output.decorators});
    }
  }

  void notify(std::string text) { flags_.notices.push_back({Notice::Route::console, std::move(text)}); }

  void configure(const std::vector<std::string_view>& parts) {
    if (parts.size() > 4 && warns_of_excess_parts.has(flags_.jdk()))
      notify(fmt::format("Ignoring excess -Xlog options: \"{}\"",
                         fmt::join(parts.begin() + 4, parts.end(), ":")));
    std::vector<LogSelection> selections;
    for (const std::string_view text : split(parts[0].empty() ? "all" : parts[0], ',')) {
      selections.push_back(parse_selection(text));
    }
    const Decorators decorators = parse_decorators(parts[2]);
    LogOutput& output = find_output(parts[1], parts[3]);
    output.selections.insert(output.selections.end(), selections.begin(), selections.end());
    output.decorators = decorators;
  }

  LogSelection parse_selection(std::string_view text) {
    LogSelection selection;
    if (const auto equals = text.find('='); equals != std::string_view::npos) {
      const auto level = position_of(names_of<Level>, lower_case(text.substr(equals + 1)));
      if (!level) throw Refusal("Invalid level '{}' in log selection.", text.substr(equals + 1));
      selection.level = static_cast<Level>(*level);
      text = text.substr(0, equals);
    }
    selection.wildcard = text.ends_with('*') || lower_case(text) == "all";
    if (lower_case(text) == "all") return selection;
    for (const std::string_view word :
         split(text.substr(0, text.size() - (selection.wildcard ? 1 : 0)), '+')) {
      const std::string tag = lower_case(word);
      if (!position_of(known_.tags, tag)) throw Refusal("Invalid tag '{}' in log selection.", word);
      if (position_of(selection.tags, tag))
        throw Refusal("Log selection contains duplicates of tag {}.", tag);
      selection.tags.push_back(tag);
    }
    if (selection.tags.size() > most_tags) {
      throw Refusal("Too many tags in log selection '{}' (can only have up to {} tags).", text, most_tags);
    }
    const auto is_selected = [&](std::string_view set) { return selection.matches(split(set, '+')); };
    if (std::ranges::none_of(known_.tag_sets, is_selected))
      notify(fmt::format("No tag set matches selection: {}.", text));
    return selection;
  }

  // One that is not open yet gets the next index.
  std::size_t index_of_output(std::string_view name) {
    std::vector<LogOutput>& outputs = configuration_.outputs;
    if (name.empty() || name == "stdout") return 0;
    if (name == "stderr") return 1;
    if (name.starts_with('#')) {
      const auto index = parse_java_size(name.substr(1));
      if (!index || *index >= outputs.size()) throw Refusal("Invalid output index '{}'.", name);
      return static_cast<std::size_t>(*index);
    }
    if (outputs.size() > most_outputs) throw InputError("there are more than {} log outputs", most_outputs);
    const std::string_view path = path_in(name);
    const auto existing = std::ranges::find(outputs.begin() + 2, outputs.end(), path, &LogOutput::path);
    const auto index = static_cast<std::size_t>(existing - outputs.begin());
    if (existing == outputs.end())
      outputs.push_back({.kind = LogOutput::Kind::file, .path = std::string(path)});
    return index;
  }

  LogOutput& find_output(std::string_view name, std::string_view options) {
    const std::size_t known = configuration_.outputs.size();
    const std::size_t index = index_of_output(name);
    LogOutput& output = configuration_.outputs[index];
    const bool is_new =
        index < 2 ? !std::exchange(is_console_named_.at(index), true) && folds_lines.has(flags_.jdk())
                  : index == known;
    if (options.empty()) return output;
    if (is_new) {
      for (const std::string_view option : split(options, ',')) set_option(output, option);
    } else {
      notify("Output options for existing outputs are ignored.");
    }
    return output;
  }

  void set_option(LogOutput& output, std::string_view option) const {
    const std::string_view key = option.substr(0, option.find('='));
    const std::string_view text = option.substr(std::min(key.size() + 1, option.size()));
    const auto value = parse_java_size(text);
    const bool has_value = key != option;
    const bool is_file = output.kind == LogOutput::Kind::file;
    if (has_value && is_file && key == "filecount") {
      if (!value || *value > most_files || text.find_first_not_of("0123456789") != std::string_view::npos)
        throw Refusal("Invalid option: filecount must be in range [0, {}].", most_files);
      output.file_count = static_cast<std::int64_t>(*value);
    } else if (has_value && is_file && key == "filesize") {
      if (!value) throw Refusal("Invalid option: filesize must be in range [0, {}].", ~std::uint64_t{0});
      output.file_size = whole_bytes(static_cast<double>(*value));
    } else if (!folds_lines.has(flags_.jdk())) {
      throw Refusal("Invalid option '{}' for log file output.", key);
    } else if (!has_value || key != "foldmultilines") {
      const std::string_view console = output.kind == LogOutput::Kind::standard_output ? "stdout" : "stderr";
      throw Refusal("Invalid option '{}' for log output ({}).", key,
                    is_file ? "file=" + output.path : std::string(console));
    } else if (text != "true" && text != "false") {
      throw Refusal("Invalid option: foldmultilines must be 'true' or 'false'.");
    }
  }

  JavaFlags& flags_;
  LogTags known_;
  LogConfiguration configuration_;
  std::array<bool, 2> is_console_named_{};
  bool is_verbose_ = false;
};

}  // namespace

bool LogSelection::matches(const std::vector<std::string_view>& tag_set) const {
  return (wildcard || tags.size() == tag_set.size()) &&
         std::ranges::all_of(tags,
                             [&](const std::string& tag) { return position_of(tag_set, tag).has_value(); });
}

Level LogOutput::level_of(const std::vector<std::string_view>& tag_set) const {
  Level level = Level::off;
  for (const LogSelection& selection : selections) {
    if (selection.matches(tag_set)) level = selection.level;
  }
  return level;
}

Channels LogOutput::channels() const {
  Channels enabled;
  for (std::size_t index = 0; index < channel_names.size(); ++index) {
    enabled[index] = channel_names[index].level >= level_of(split(channel_names[index].tags, ','));
  }
  return enabled;
}

std::string with_host_name(std::string path, int jdk, std::string_view host) {
  constexpr std::string_view mark = "%hn";
  const std::size_t at = path.find(mark);
  return at != std::string::npos && knows_host_name.has(jdk) ? path.replace(at, mark.size(), host) : path;
}

LogConfiguration configure_logging(JavaFlags& flags, bool has_logging_flags) {
  Configurator configurator(flags);
  if (!has_logging_flags) configurator.apply(full_detail);
  for (const std::string& option : flags.xlog) configurator.read(option);
  configurator.apply_old_flags();
  return std::move(configurator).finish();
}

}  // namespace gcsmith
