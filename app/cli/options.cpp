#include "app/cli/options.h"

#include <boost/program_options.hpp>
#include <charconv>
#include <sstream>

namespace gcsmith::cli {

namespace po = boost::program_options;

std::optional<Options> Options::read(const Arguments& arguments, std::string_view usage,
                                     std::span<const Option> known) {
  constexpr unsigned help_width = 100;
  po::options_description described("Options", help_width);
  for (const Option& option : known) {
    if (option.value == nullptr) {
      described.add_options()(option.name, option.help);
    } else if (option.repeats) {
      described.add_options()(option.name, po::value<Arguments>()->value_name(option.value), option.help);
    } else {
      described.add_options()(option.name, po::value<std::string>()->value_name(option.value), option.help);
    }
  }
  described.add_options()("help,h", "print this help");

  Options options;
  try {
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed =
        po::command_line_parser(arguments).options(described).style(style).run();
    po::variables_map checked;
    po::store(parsed, checked);
    for (const po::option& each : parsed.options) {
      Arguments& values = each.position_key >= 0 ? options.operands_ : options.values_[each.string_key];
      values.insert(values.end(), each.value.begin(), each.value.end());
    }
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name();
    const bool is_for_java = name.starts_with("-X") || name.starts_with("-D") || name.starts_with("-verbose");
    throw InputError("{}; {}", error.what(), is_for_java ? "java flags go after --" : "see --help");
  } catch (const po::error& error) {
    throw InputError("{}", error.what());
  }
  if (!options.has("help")) return options;
  std::ostringstream help;
  help << usage << '\n' << described;
  print(help.str());
  return std::nullopt;
}

std::optional<std::int64_t> Options::integer(const std::string& name, std::int64_t minimum,
                                             std::int64_t maximum) const {
  return as(name, [&](const std::string& text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < minimum || value > maximum) {
      throw InputError("expected a whole number from {} to {}, not '{}'", minimum, maximum, text);
    }
    return value;
  });
}

}  // namespace gcsmith::cli
