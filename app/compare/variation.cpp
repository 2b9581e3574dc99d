#include "app/compare/variation.h"

#include <fmt/format.h>

#include <charconv>

#include "app/corpus/axes.h"
#include "app/corpus/recipe.h"
#include "scenarios/quantities.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

double parse_number(std::string_view text, double least, double most) {
  if (text.ends_with('x') || text.ends_with('X')) text.remove_suffix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !(number >= least && number <= most))
    throw InputError("expected a number from {} to {}, not '{}'", least, most, text);
  return number;
}

bool is_a_factor(std::string_view heap) { return heap.ends_with('x') || heap.ends_with('X'); }

// Returns false if the key is none of gcsmith's own.
bool set(Variant& variant, std::string_view key, std::string_view value) {
  if (key == "jdk") {
    variant.jdk = static_cast<int>(parse_number(value, oldest_jdk, newest_jdk));
    variant.vm = variant.vm.value_or(VmKind::hotspot);
  } else if (key == "vm") {
    variant.vm = parse_vm(value);
  } else if (key == "cpus") {
    variant.cpus = static_cast<std::int64_t>(parse_number(value, 1, 4096));
  } else if (key == "load") {
    variant.load = parse_number(value, 0.001, 1000);
  } else if (key == "heap") {
    static_cast<void>(is_a_factor(value) ? parse_number(value, 0.001, 1000) : as_double(parse_size(value)));
    variant.heap = value;
  } else if (key == "collector") {
    const axes::Collector& collector = axes::collectors.at(value_named(Axis::collector, value));
    variant.collector = collector.name;
    variant.vm = is_of_openj9(collector.kind) ? VmKind::openj9 : VmKind::hotspot;
  } else {
    return false;
  }
  return true;
}

std::string flag_for(std::string_view key, std::string_view value) {
  if (key.empty()) return std::string(value);
  if (key.starts_with("-XX:")) key.remove_prefix(4);
  if (key.starts_with("Xm") || key.starts_with("-X"))
    return fmt::format("{}{}{}", key.starts_with('-') ? "" : "-", key, value);
  if (value == "true" || value == "false") return fmt::format("-XX:{}{}", value == "true" ? '+' : '-', key);
  return fmt::format("-XX:{}={}", key, value);
}

Variant varied(Variant variant, std::string_view key, std::string_view value) {
  if (!variant.name.empty()) variant.name += ' ';
  if (!set(variant, lower_case(key), value)) {
    variant.name += variant.flags.emplace_back(flag_for(key, value));
  } else {
    variant.name += key == "collector" || key == "vm" ? std::string(value) : fmt::format("{}={}", key, value);
  }
  return variant;
}

}  // namespace

Variant variant_of(const std::vector<std::string>& words) {
  Variant variant{fmt::format("{}", fmt::join(words, " "))};
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string_view key = std::string_view(*word).substr(0, word->find('='));
    if (key != "--jdk" && key != "--vm" && key != "--cpus") {
      variant.flags.push_back(*word);
    } else if (key.size() < word->size()) {
      set(variant, key.substr(2), word->substr(key.size() + 1));
    } else if (++word != words.end()) {
      set(variant, key.substr(2), *word);
    } else {
      throw InputError("{} needs a value", key);
    }
  }
  return variant;
}

std::vector<Variant> crossed(const std::vector<Variant>& variants, std::string_view option) {
  constexpr std::size_t most_variants = 1000;
  // Whole flags, as in -Xmx1g,-Xmx2g, have no key.
  const bool has_key =
      option.find(",-") == std::string_view::npos && option.find('=') != std::string_view::npos;
  if (!has_key && !option.starts_with('-'))
    throw InputError("--vary: expected KEY=VALUE,VALUE or a list of flags, not '{}'", option);
  const std::string_view key = has_key ? option.substr(0, option.find('=')) : "";
  std::vector<Variant> all;
  for (const Variant& variant : variants) {
    for (const std::string_view value : split(option.substr(has_key ? key.size() + 1 : 0), ',')) {
      all.push_back(varied(variant, key, trimmed(value)));
      if (all.size() > most_variants) throw InputError("--vary: that makes more than {} runs", most_variants);
    }
  }
  return all;
}

std::vector<std::string> flags_for(const Variant& variant, int jdk, const JvmSetup& present) {
  std::vector<std::string> flags;
  if (!variant.collector.empty()) {
    // Plain "zgc" is whichever that JDK has.
    const bool is_generational = variant.collector == "zgc" &&
                                 !axes::collectors.at(value_named(Axis::collector, "zgc")).releases.has(jdk);
    flags = collector_flags(
        value_named(Axis::collector, is_generational ? "zgc-generational" : variant.collector), jdk);
  }
  if (variant.heap.empty()) return flags;
  const Bytes most = is_a_factor(variant.heap) ? scaled(present.max_heap, parse_number(variant.heap, 0, 1000))
                                               : parse_size(variant.heap);
  flags.push_back(fmt::format("-Xmx{}k", most / kibibytes(1)));
  if (present.initial_heap == present.max_heap) flags.push_back(fmt::format("-Xms{}k", most / kibibytes(1)));
  return flags;
}

Scenario under_load(Scenario scenario, double load) {
  for (Stream& stream : scenario.streams) {
    const bool is_kept_once = stream.until && stream.objects.lifetime.is_forever();
    if (!is_kept_once && !stream.objects.are_classes) stream.rate = stream.rate.times(load);
  }
  return scenario;
}

}  // namespace gcsmith
