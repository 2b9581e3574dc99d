#include "emitters/unified/xlog.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/flags/flag_values.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::string_view full_detail = "gc*,gc+age=trace,safepoint::time,uptime,level,tags";
constexpr std::size_t most_tags = 5;
constexpr std::uint64_t most_files = 1000;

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

  void apply(std::string_view option) {
    if (option == "disable") {
      reset();
      configuration_.warns_on_standard_output = false;
    } else if (option == "help") {
      throw Refusal("-Xlog:help prints the JVM's help and runs nothing");
    } else if (!(option.starts_with("async") && flags_.exists("AsyncLogBufferSize"))) {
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
    const auto deprecate = [&](std::string_view flag, std::string_view selection) {
      flags_.notices.push_back(
          {Notice::Route::log_gc,
           fmt::format("-XX:+{} is deprecated. Will use -Xlog:{} instead.", flag, selection)});
    };
    if (pauses) deprecate("PrintGC", "gc");
    if (details) deprecate("PrintGCDetails", "gc*");
    const std::string_view selection = details ? "gc*" : "gc";
    if (flags_.log_file) {
      configure({selection, *flags_.log_file, {}, {}});
    } else if (pauses || details) {
      configuration_.outputs[0].selections.push_back(parse_selection(selection));
    }
  }

  LogConfiguration finish() && { return std::move(configuration_); }

 private:
  void reset() {
    const Decorators usual = parse_decorators({});
    configuration_.outputs = {{.kind = LogOutput::Kind::standard_output, .decorators = usual},
                              {.kind = LogOutput::Kind::standard_error, .decorators = usual}};
  }

  void configure(const std::vector<std::string_view>& parts) {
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
    if (std::ranges::none_of(known_.tag_sets, is_selected)) {
      flags_.notices.push_back(
          {Notice::Route::console, fmt::format("No tag set matches selection: {}.", text)});
    }
    return selection;
  }

  LogOutput& find_output(std::string_view name, std::string_view options) {
    std::vector<LogOutput>& outputs = configuration_.outputs;
    if (name.empty() || name == "stdout") return outputs[0];
    if (name == "stderr") return outputs[1];
    if (name.starts_with('#')) {
      const auto index = parse_java_size(name.substr(1));
      if (!index || *index >= outputs.size()) throw Refusal("Invalid output index '{}'.", name);
      return outputs[*index];
    }
    if (name.starts_with("file=")) {
      name.remove_prefix(5);
    } else if (name.find('=') < name.find('"')) {
      throw Refusal("Unsupported log output type: {}.", name);
    }
    std::string path(name);
    std::erase(path, '"');
    const auto existing = std::ranges::find(outputs.begin() + 2, outputs.end(), path, &LogOutput::path);
    if (existing != outputs.end()) return *existing;
    outputs.push_back({.kind = LogOutput::Kind::file, .path = path});
    if (!options.empty()) {
      for (const std::string_view option : split(options, ',')) set_file_option(outputs.back(), option);
    }
    return outputs.back();
  }

  void set_file_option(LogOutput& output, std::string_view option) const {
    constexpr int first_with_folding = 18;
    const std::string_view key = option.substr(0, option.find('='));
    const std::string_view text = option.substr(std::min(key.size() + 1, option.size()));
    const auto value = parse_java_size(text);
    if (key == "filecount") {
      if (!value || *value > most_files)
        throw Refusal("Invalid option: filecount must be in range [0, {}].", most_files);
      output.file_count = static_cast<std::int64_t>(*value);
    } else if (key == "filesize") {
      if (!value) throw Refusal("Invalid option: filesize must be in range [0, {}].", ~std::uint64_t{0});
      output.file_size = whole_bytes(static_cast<double>(*value));
    } else if (key != "foldmultilines" || flags_.jdk() < first_with_folding) {
      throw Refusal("Invalid option '{}' for log file output.", key);
    }
  }

  JavaFlags& flags_;
  LogTags known_;
  LogConfiguration configuration_;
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

LogConfiguration configure_logging(JavaFlags& flags, bool has_logging_flags) {
  Configurator configurator(flags);
  if (!has_logging_flags) configurator.apply(full_detail);
  for (const std::string& option : flags.xlog) configurator.apply(option);
  configurator.apply_old_flags();
  return std::move(configurator).finish();
}

}  // namespace gcsmith
