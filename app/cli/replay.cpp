#include <fmt/format.h>

#include "app/cli/log_inputs.h"
#include "app/cli/run_request.h"
#include "app/files/whole_files.h"
#include "app/replay/plan.h"
#include "app/replay/real_jvm.h"

namespace gcsmith::cli {
namespace {

constexpr std::string_view usage = R"(gcsmith replay SCENARIO --java PATH -o FILE [OPTIONS] [-- JAVA_FLAGS]

Plays a scenario in real time on your own HotSpot JVM, and keeps its GC log. It needs javac, beside java or on
the PATH.

  gcsmith replay textbook --java /usr/bin/java -o real.log -- -XX:+UseSerialGC
)";

constexpr auto replay_options = std::to_array<Option>({
    {"java", "PATH", "the java launcher"},
    {"output,o", "FILE", "write the log here"},
    {"approximate", nullptr, "leave out what cannot be replayed, with a warning"},
    {"seed", "N", "for sizes and lifetimes (1)"},
    {"duration", "TIME", "application time to run for, up to 1h (the scenario's)"},
    {"set", "NAME.KEY=VALUE", "change the scenario's entries of that name", true},
});

}  // namespace

ExitStatus replay(const Arguments& arguments) {
  const auto [own, java_words] = split_at_dashes(arguments);
  const auto options = Options::read(own, usage, replay_options);
  if (!options) return done;
  RunRequest request(*options, java_words, true);
  const std::string path = options->needed("output");
  RealJvm jvm(options->needed("java"));
  forbid_overwriting(path, request.input_files);
  RunSettings& settings = request.settings;
  const bool is_another_jdk = std::exchange(settings.jdk, jvm.jdk()) != jvm.jdk();
  settings.vm = VmKind::hotspot;
  jvm.set_flags(request.java_options(java_words, settings, is_another_jdk));

  const ScratchFolder scratch;
  const ReplayPlan plan =
      plan_replay(request.scenario, settings.start, settings.seed, jvm.object_overhead(scratch.path()));
  const std::string left_out = fmt::format("{}", fmt::join(plan.left_out, "; "));
  if (!left_out.empty() && !options->has("approximate"))
    throw InputError("these cannot be replayed: {}. --approximate leaves them out", left_out);
  if (!left_out.empty()) warn({"left out: " + left_out});
  OutputFile out(path);
  tell(fmt::format("gcsmith: {} for {} on a real JDK {}: {}", request.name,
                   in_words(request.scenario.duration), jvm.jdk(), fmt::join(jvm.flags(), " ")));
  const ReplayResult result = jvm.replay(plan.bytes, scratch.path());

  InputFile log((scratch.path() / "gc.log").string());
  std::vector<char> buffer(std::size_t{1} << 20U);
  while (const std::size_t count = log.read(buffer)) out.write({buffer.data(), count});
  out.commit();
  if (!result.error.empty())
    tell(fmt::format("java.lang.OutOfMemoryError: {}\ngcsmith: the JVM got through {} of {}", result.error,
                     in_words(result.application_time), in_words(request.scenario.duration)));
  return done;
}

}  // namespace gcsmith::cli
