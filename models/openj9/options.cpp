#include "models/openj9/options.h"

#include <charconv>

#include "models/openj9/other_options.h"
#include "models/openj9/xlog.h"
#include "models/shared/workers.h"
#include "sim/flags/flag_values.h"
#include "sim/text.h"

namespace gcsmith::openj9 {
namespace {

constexpr Bytes granule = kibibytes(64);

// What the options say, before they are made to agree.
struct Given {
  Options options;
  std::optional<Bytes> initial, most, nursery_initial, nursery_most, tenure_initial, tenure_most;
  std::optional<double> initial_percent, most_percent;
  std::optional<bool> collects_when_idle;
  std::string policy = "gencon", tuning;
  bool has_large_area = true, supports_containers = true, reads_xlog = true;
  double idle_seconds = 180;
};

struct Value {
  std::string_view option, text;

  [[noreturn]] void refuse() const { throw Refusal("JVMJ9GC040E {} has an invalid value", option); }
  [[nodiscard]] Bytes size() const {
    const std::optional<std::uint64_t> bytes = parse_java_size(text);
    if (!bytes || *bytes > static_cast<std::uint64_t>(gibibytes(64 << 10).count)) refuse();
    return align_down(Bytes{static_cast<std::int64_t>(*bytes)}, granule);
  }
  [[nodiscard]] double real(double least, double most) const {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !(number >= least && number <= most))
      refuse();
    return number;
  }
  [[nodiscard]] std::int64_t whole(double least, double most) const {
    return static_cast<std::int64_t>(real(least, most));
  }
  [[nodiscard]] double share() const { return real(0, 1); }
  [[nodiscard]] double percent() const { return real(0, 100) / 100; }
};

struct Rule {
  std::string_view name;  // one that takes a value ends in a star
  void (*apply)(Given&, const Value&);
};

void choose_policy(Given& given, const Value& value) {
  constexpr auto others = words("subpool", "balanced", "metronome", "nogc");
  if (value.text == "enableUnsupported" || value.text == "disableUnsupported") return;
  if (std::ranges::count(policy_names, value.text) + std::ranges::count(others, value.text) == 0)
    throw Refusal("JVMJ9VM007E Command-line option unrecognised: {}", value.option);
  given.policy = value.text == "subpool" ? "optthruput" : value.text;
}

// The last one given counts.
Policy modelled_policy(std::string_view chosen) {
  const auto* const name = std::ranges::find(policy_names, chosen);
  if (name == policy_names.end())
    throw InputError("the {} policy of OpenJ9 is not modelled; gencon, optthruput and optavgpause are",
                     chosen);
  return static_cast<Policy>(name - policy_names.begin());
}

void choose_tuning(Given& given, const Value& value) {
  given.tuning = value.option.substr(value.option.find(':') + 1);
}

void choose_log(Given& given, const Value& value) {
  constexpr double most_files = 10'000;
  const std::vector<std::string_view> parts =
      split(value.text.substr(value.text.starts_with(':') ? 1 : 0), ',');
  Options& options = given.options;
  options.log_path = parts.empty() || parts[0].empty() ? "verbosegc.%Y%m%d.%H%M%S.%pid.txt" : parts[0];
  options.log_files = options.cycles_per_file = 0;
  if (parts.size() <= 1) return;
  if (parts.size() != 3) value.refuse();
  options.log_files = Value{value.option, parts[1]}.whole(1, most_files);
  options.cycles_per_file = Value{value.option, parts[2]}.whole(1, 1e15);
}

void map_xlog(Given& given, const Value& value) {
  if (!given.reads_xlog) return;
  const XlogMeaning meaning = read_xlog(value.option);
  if (meaning.logs_gc && meaning.path) choose_log(given, {value.option, ':' + *meaning.path});
  if (!meaning.is_understood)
    given.options.notices.push_back(
        fmt::format("JVMJ9VM007W Command-line option unrecognised: {}", value.option));
}

// Where one name begins another, the longer comes first, if only to be passed over.
constexpr auto rules = std::to_array<Rule>({
    {"-Xgcpolicy:*", choose_policy},
    {"-XX:+UseNoGC", [](Given& to, const Value&) { to.policy = "nogc"; }},
    {"-Xtune:throughput", choose_tuning},
    {"-Xtune:virtualized", choose_tuning},
    {"-Xtune:footprint", choose_tuning},
    {"-Xtune:quickstart", choose_tuning},
    {"-Xmxcl*", nullptr},
    {"-Xmscl*", nullptr},
    {"-Xmx*", [](Given& to, const Value& value) { to.most = value.size(); }},
    {"-XX:MaxHeapSize=*", [](Given& to, const Value& value) { to.most = value.size(); }},
    {"-Xmso*", nullptr},
    {"-Xms*", [](Given& to, const Value& value) { to.initial = value.size(); }},
    {"-XX:InitialHeapSize=*", [](Given& to, const Value& value) { to.initial = value.size(); }},
    {"-XX:MaxRAMPercentage=*", [](Given& to, const Value& value) { to.most_percent = value.percent(); }},
    {"-XX:InitialRAMPercentage=*",
     [](Given& to, const Value& value) { to.initial_percent = value.percent(); }},
    {"-Xmns*", [](Given& to, const Value& value) { to.nursery_initial = value.size(); }},
    {"-Xmnx*", [](Given& to, const Value& value) { to.nursery_most = value.size(); }},
    {"-Xmn*", [](Given& to, const Value& value) { to.nursery_initial = to.nursery_most = value.size(); }},
    {"-Xmos*", [](Given& to, const Value& value) { to.tenure_initial = value.size(); }},
    {"-Xmox*", [](Given& to, const Value& value) { to.tenure_most = value.size(); }},
    {"-Xmoi*", nullptr},
    {"-Xmo*", [](Given& to, const Value& value) { to.tenure_initial = to.tenure_most = value.size(); }},
    {"-Xminf*", [](Given& to, const Value& value) { to.options.least_free = value.share(); }},
    {"-Xmaxf*", [](Given& to, const Value& value) { to.options.most_free = value.share(); }},
    {"-Xmint*", [](Given& to, const Value& value) { to.options.least_gc_time = value.share(); }},
    {"-Xmaxt*", [](Given& to, const Value& value) { to.options.most_gc_time = value.share(); }},
    {"-Xmine*", [](Given& to, const Value& value) { to.options.least_growth = value.size(); }},
    {"-Xmaxe*",
     [](Given& to, const Value& value) { to.options.most_growth = value.size() ? value.size() : unlimited; }},
    {"-Xloainitial*",
     [](Given& to, const Value& value) { to.options.initial_large_area = value.real(0, 0.95); }},
    {"-Xloaminimum*",
     [](Given& to, const Value& value) { to.options.smallest_large_area = value.real(0, 0.95); }},
    {"-Xloamaximum*",
     [](Given& to, const Value& value) { to.options.largest_large_area = value.real(0, 0.95); }},
    {"-Xloa", [](Given& to, const Value&) { to.has_large_area = true; }},
    {"-Xnoloa", [](Given& to, const Value&) { to.has_large_area = false; }},
    {"-Xgcthreads*", [](Given& to, const Value& value) { to.options.threads = value.whole(1, 1e9); }},
    {"-XX:ParallelGCThreads=*",
     [](Given& to, const Value& value) { to.options.threads = value.whole(1, 1e9); }},
    {"-XX:ActiveProcessorCount=*",
     [](Given& to, const Value& value) { to.options.cpus = value.whole(0, 4096); }},
    {"-Xconcurrentbackground*",
     [](Given& to, const Value& value) { to.options.mark_helpers = value.whole(0, 4096); }},
    {"-XX:ConcGCThreads=*",
     [](Given& to, const Value& value) { to.options.mark_helpers = value.whole(0, 4096); }},
    {"-XX:ParallelCMSThreads=*",
     [](Given& to, const Value& value) { to.options.mark_helpers = value.whole(0, 4096); }},
    {"-Xconcurrentlevel*",
     [](Given& to, const Value& value) { to.options.allocation_tax = value.real(0, 1000); }},
    {"-Xdisableexplicitgc", [](Given& to, const Value&) { to.options.obeys_explicit_gc = false; }},
    {"-Xenableexplicitgc", [](Given& to, const Value&) { to.options.obeys_explicit_gc = true; }},
    {"-XX:+DisableExplicitGC", [](Given& to, const Value&) { to.options.obeys_explicit_gc = false; }},
    {"-XX:-DisableExplicitGC", [](Given& to, const Value&) { to.options.obeys_explicit_gc = true; }},
    {"-Xdisableexcessivegc", [](Given& to, const Value&) { to.options.fails_on_excessive_gc = false; }},
    {"-Xenableexcessivegc", [](Given& to, const Value&) { to.options.fails_on_excessive_gc = true; }},
    {"-Xcompactexplicitgc", [](Given& to, const Value&) { to.options.compacts_on_request = true; }},
    {"-Xnocompactexplicitgc", [](Given& to, const Value&) { to.options.compacts_on_request = false; }},
    {"-Xcompactgc",
     [](Given& to, const Value&) { to.options.never_compacts = !(to.options.always_compacts = true); }},
    {"-Xnocompactgc",
     [](Given& to, const Value&) { to.options.always_compacts = !(to.options.never_compacts = true); }},
    {"-Xnoclassgc", [](Given& to, const Value&) { to.options.unloads_classes = false; }},
    {"-Xclassgc", [](Given& to, const Value&) { to.options.unloads_classes = true; }},
    {"-Xcompressedrefs", [](Given& to, const Value&) { to.options.compresses_references = true; }},
    {"-Xnocompressedrefs", [](Given& to, const Value&) { to.options.compresses_references = false; }},
    {"-XX:+ExitOnOutOfMemoryError", [](Given& to, const Value&) { to.options.exits_on_error = true; }},
    {"-XX:-ExitOnOutOfMemoryError", [](Given& to, const Value&) { to.options.exits_on_error = false; }},
    {"-XX:+UseCompressedOops", [](Given& to, const Value&) { to.options.compresses_references = true; }},
    {"-XX:-UseCompressedOops", [](Given& to, const Value&) { to.options.compresses_references = false; }},
    {"-XX:+UseContainerSupport", [](Given& to, const Value&) { to.supports_containers = true; }},
    {"-XX:-UseContainerSupport", [](Given& to, const Value&) { to.supports_containers = false; }},
    {"-XX:+IdleTuningGcOnIdle", [](Given& to, const Value&) { to.collects_when_idle = true; }},
    {"-XX:-IdleTuningGcOnIdle", [](Given& to, const Value&) { to.collects_when_idle = false; }},
    {"-XX:IdleTuningMinIdleWaitTime=*",
     [](Given& to, const Value& value) { to.idle_seconds = value.real(0, 1e8); }},
    {"-Xgc:concurrentScavenge", [](Given& to, const Value&) { to.options.scavenges_concurrently = true; }},
    {"-Xgc:noConcurrentScavenge", [](Given& to, const Value&) { to.options.scavenges_concurrently = false; }},
    {"-Xgc:noConcurrentMark", [](Given& to, const Value&) { to.options.marks_concurrently = false; }},
    {"-Xgc:scvNoAdaptiveTenure", [](Given& to, const Value&) { to.options.adapts_tenure_age = false; }},
    {"-Xgc:scvTenureAge=*",
     [](Given& to, const Value& value) { to.options.tenure_age = value.whole(1, 14); }},
    {"-Xgc:dnssExpectedTimeRatioMaximum=*",
     [](Given& to, const Value& value) { to.options.most_scavenging = value.percent(); }},
    {"-Xgc:dnssExpectedTimeRatioMinimum=*",
     [](Given& to, const Value& value) { to.options.least_scavenging = value.percent(); }},
    {"-Xgc:noDynamicNewSpaceSizing", [](Given& to, const Value&) { to.options.resizes_nursery = false; }},
    {"-Xgc:noTiltedScavenge", [](Given& to, const Value&) { to.options.tilts = false; }},
    {"-Xgc:excessiveGCratio=*",
     [](Given& to, const Value& value) { to.options.excessive_time = value.percent(); }},
    {"-Xverbosegclog*", choose_log},
    {"-Xloggc*", choose_log},
    {"-Xlog:*", map_xlog},
    {"-Xlog", map_xlog},
});

void take_option(const std::string& option, Given& given) {
  for (const Rule& rule : rules) {
    const std::string_view stem = rule.name.substr(0, rule.name.find('*'));
    if (stem == rule.name ? option != stem : !option.starts_with(stem)) continue;
    if (rule.apply == nullptr) break;
    rule.apply(given, {option, std::string_view(option).substr(stem.size())});
    if (rule.apply != choose_log && rule.apply != map_xlog) given.options.gc_options.push_back(option);
    return;
  }
  const OtherOption kind = classify(option);
  if (kind == OtherOption::refused) throw Refusal("JVMJ9VM007E Command-line option unrecognised: {}", option);
  if (kind == OtherOption::unmodelled) given.options.ignored.push_back(option);
}

void require_order(std::optional<Bytes> less, std::string_view less_name, std::optional<Bytes> more,
                   std::string_view more_name) {
  if (less && more && *less > *more) throw Refusal("JVMJ9GC019E {} too large for {}", less_name, more_name);
}

// Source: computeDefaultMaxHeapForJava in GCExtensions.cpp.
Bytes default_maximum(Bytes memory, bool is_a_limit) {
  constexpr Bytes kept_for_the_jvm = mebibytes(512);
  const Bytes in_container = std::clamp(memory - kept_for_the_jvm, memory / 2, memory / 4 * 3);
  return std::min(is_a_limit ? in_container : memory / 4, gibibytes(25));
}

Bounds size_heap(const Given& given, const Host& host) {
  constexpr Bytes smallest = mebibytes(1);
  const Bytes by_memory = given.most_percent ? scaled(host.memory, *given.most_percent)
                                             : default_maximum(host.memory, given.options.sees_memory_limit);
  const Bytes parts = given.nursery_initial.value_or(Bytes{}) + given.tenure_initial.value_or(Bytes{});
  require_order(given.initial, "-Xms", given.most, "-Xmx");
  require_order(given.nursery_initial, "-Xmns", given.nursery_most, "-Xmnx");
  require_order(given.tenure_initial, "-Xmos", given.tenure_most, "-Xmox");
  require_order(given.nursery_most.value_or(Bytes{}) + given.tenure_initial.value_or(smallest / 2), "-Xmn",
                given.most, "-Xmx");
  require_order(given.tenure_most, "-Xmox", given.most, "-Xmx");
  require_order(parts, "-Xmn", given.initial ? given.initial : given.most, given.initial ? "-Xms" : "-Xmx");
  const Bytes asked = given.initial.value_or(
      given.initial_percent ? scaled(host.memory, *given.initial_percent) : mebibytes(8));
  const Bytes largest_parts = given.nursery_most.value_or(Bytes{}) + given.tenure_most.value_or(Bytes{});
  const Bytes most = align_down(
      given.most.value_or(std::max({by_memory, asked, parts + smallest, largest_parts + smallest})), granule);
  if (most < smallest || asked < smallest)
    throw Refusal("JVMJ9GC020E {} too small, must be at least 1 Mbytes", most < smallest ? "-Xmx" : "-Xms");
  if (given.tuning == "throughput" && !given.initial && !given.initial_percent) return {most, most};
  return {align_down(std::min(asked, most), granule), most};
}

void divide_heap(Given& given, const Bounds& heap) {
  constexpr Bytes least_nursery = granule * 4;
  constexpr Bytes least_tenure = granule * 8;
  Options& options = given.options;
  Bounds& nursery = options.nursery;
  if (options.policy == Policy::gencon) {
    const Bytes usual_most = given.tenure_most
                                 ? heap.most - *given.tenure_most
                                 : std::max(heap.most / 4, given.nursery_initial.value_or(Bytes{}));
    nursery.most =
        std::clamp(given.nursery_most.value_or(usual_most), least_nursery, heap.most - least_tenure);
    const Bytes usual =
        given.tenure_initial && given.initial ? heap.initial - *given.tenure_initial : heap.initial / 4;
    nursery.initial = std::clamp(given.nursery_initial.value_or(usual), least_nursery, nursery.most);
    for (Bytes* size : {&nursery.initial, &nursery.most}) *size = align_down(*size, granule * 2);
  }
  Bounds& tenure = options.tenure;
  tenure.most = std::clamp(given.tenure_most.value_or(unlimited), least_tenure, heap.most - nursery.most);
  const Bytes rest = given.initial || !given.nursery_initial || heap.initial == heap.most
                         ? heap.initial - nursery.initial
                         : heap.initial * 3 / 4;
  tenure.initial = std::clamp(given.tenure_initial.value_or(rest), least_tenure, tenure.most);
}

}  // namespace

Options parse_options(const std::vector<std::string>& words, const Host& host, bool in_container) {
  constexpr std::int64_t most_threads_unasked = 64;
  constexpr Bytes largest_compressed = gibibytes(57);
  Given given;
  for (const std::string& option : words) {
    if (option.ends_with("LegacyXlogOption")) given.reads_xlog = !option.starts_with("-XX:+");
  }
  for (const std::string& option : words) {
    if (!option.starts_with("-Xgc:")) {
      take_option(option, given);
      continue;
    }
    for (const std::string_view part : split(std::string_view(option).substr(5), ','))
      take_option(fmt::format("-Xgc:{}", part), given);
  }
  Options& options = given.options;
  options.policy = modelled_policy(given.policy);
  options.sees_memory_limit = in_container && given.supports_containers;
  if (options.least_free + 0.05 > options.most_free + 1e-9)
    throw Refusal("JVMJ9GC021E -Xminf and -Xmaxf must differ by at least 0.05");
  const Bounds heap = size_heap(given, host);
  divide_heap(given, heap);
  if (options.cpus == 0) options.cpus = host.cpus;
  options.threads = checked_thread_count(options.threads > 0 ? options.threads
                                                             : std::min(options.cpus, most_threads_unasked));
  options.compresses_references &= heap.most <= largest_compressed;
  options.marks_concurrently &= options.policy != Policy::optthruput && options.allocation_tax > 0;
  options.scavenges_concurrently &= options.policy == Policy::gencon;
  if (!given.has_large_area) options.initial_large_area = options.largest_large_area = 0;
  options.largest_large_area = std::max(options.largest_large_area, options.initial_large_area);
  options.smallest_large_area = std::min(options.smallest_large_area, options.initial_large_area);
  const bool collects_when_idle =
      given.collects_when_idle.value_or(in_container || given.tuning == "virtualized");
  if (collects_when_idle && options.policy == Policy::gencon && given.idle_seconds > 0)
    options.idle_time = from_seconds(std::max(given.idle_seconds, 1.0));
  return options;
}

std::vector<std::string_view> option_names() {
  std::vector<std::string_view> names;
  for (const Rule& rule : rules) {
    if (rule.apply != nullptr) names.push_back(rule.name);
  }
  return names;
}

}  // namespace gcsmith::openj9
