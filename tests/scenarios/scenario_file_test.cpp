#include "scenarios/scenario_file.h"

#include "scenarios/builtin.h"
#include "scenarios/quantities.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

std::string error_in(std::string_view toml, const std::vector<std::string>& settings = {}) {
  try {
    parse_scenario(toml, "s.toml", settings);
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

const std::string plain =
    "duration = \"2s\"\n\n[[allocation]]\nname = \"a\"\nrate = \"200MB/s\"\nsize = \"1.5KB\"\nlifetime = "
    "\"forever\"\n";

TEST(Quantities, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(parse_size("1,5 kib"), Bytes{1536});
  EXPECT_EQ(parse_size("2G"), gibibytes(2));
  EXPECT_EQ(parse_time("1h 30min"), 90min);
  EXPECT_EQ(parse_bytes_per_second("3600 mb / H"), 1 << 20);
  EXPECT_EQ(parse_date("2025-03-01 14:00 +0100"), parse_date("2025-03-01T14:00:00.000+01:00"));
  EXPECT_EQ(parse_zone("UTC-03:30"), -210min);
}

TEST(ScenarioFile, GivesTheSameRunHoweverItWasSaved) {
  const auto log_of = [](const std::string& toml) { return simulate(toml, 8, "").log; };
  const std::string expected = log_of(plain);
  EXPECT_EQ(log_of("\xEF\xBB\xBF" + replaced_everywhere(plain, "\n", "\r\n")), expected);
  EXPECT_EQ(log_of(replaced(replaced(replaced(plain, "200MB/s", "200 mb/s"), "1.5KB", "1,5 KB"), "forever",
                            "Forever")),
            expected);
  EXPECT_EQ(log_of(replaced(replaced(plain, "rate", "Rate"), "allocation", "ALLOCATION")), expected);
}

TEST(ScenarioFile, ErrorsNameTheLineAndTheCause) {
  EXPECT_THAT(error_in(replaced(plain, "lifetime", "liftime")),
              HasSubstr("s.toml:7: unknown key 'liftime'; did you mean 'lifetime'?"));
  EXPECT_THAT(error_in(replaced(plain, "\"1.5KB\"", "256")),
              HasSubstr("s.toml:6: size: expected a size such as 256B"));
  EXPECT_THAT(error_in(replaced(plain, "200", "-200")),
              HasSubstr("s.toml:5: rate: \"-200MB/s\" must not be negative"));
  EXPECT_THAT(error_in(replaced(plain, "1.5KB", "1,024KB")), HasSubstr("decimals or thousands"));
  EXPECT_THAT(error_in(replaced(plain, "rate = \"200MB/s\"", "")),
              HasSubstr("s.toml:3: allocation: the key 'rate' is missing"));
  EXPECT_THAT(error_in(replaced(plain, "\"2s\"", "2s")), HasSubstr("s.toml:1: not valid TOML"));
  EXPECT_THAT(error_in(replaced(plain, "[[allocation]]", "[allocation]")), HasSubstr("write [[allocation]]"));
  EXPECT_THAT(error_in(replaced(plain, "\"forever\"", "{ uniform = ['2s', '1s'] }")),
              HasSubstr("the low end must come first"));
  EXPECT_THAT(error_in(replaced(plain, "\"forever\"", "[{ share = '40%', fixed = '1s' }]")),
              HasSubstr("add up to 40%"));
  EXPECT_THAT(error_in(plain + "[[step]]\nat = '1s'\nfree = 'b'"),
              HasSubstr("s.toml:8: free: nothing named \"b\""));
  EXPECT_THAT(error_in(plain + "[[step]]\nat = '1s'"), HasSubstr("needs exactly one of allocate"));
  EXPECT_THAT(error_in("a = " + std::string(100'000, '[')), HasSubstr("not valid TOML"));
}

TEST(ScenarioFile, SettingsChangeNamedEntries) {
  const Scenario scenario = parse_scenario(
      plain, "s.toml", {"a.from=14:00", "a.lifetime={ exponential = '1s' }", "application.threads=7"});
  EXPECT_EQ(scenario.streams.at(0).from.time, 14h);
  EXPECT_FALSE(scenario.streams.at(0).objects.lifetime.is_forever());
  EXPECT_EQ(scenario.application.threads, 7);
  EXPECT_THAT(error_in(plain, {"b.from=1s"}),
              HasSubstr("nothing is named 'b'; the names are application, startup, a"));
  EXPECT_THAT(error_in(plain, {"a.rate=fast"}), HasSubstr("--set: rate: expected a rate"));
}

TEST(BuiltinScenarios, TellTheirStoryFromAMinuteToADay) {
  const std::map<std::string_view, bool> runs_out{{"slow-leak", true}, {"class-loader-leak", true}};
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    for (const Duration duration : {Duration{1min}, Duration{1h}, Duration{24h}}) {
      SCOPED_TRACE(fmt::format("{} for {}s", builtin.name, seconds(duration)));
      Scenario scenario = parse_scenario(builtin.text, builtin.name);
      scenario.duration = duration;
      Simulation simulation(scenario, {.jdk = scenario.jvm.jdk.value_or(21),
                                       .java_options = scenario.jvm.flags,
                                       .vm = scenario.jvm.vm.value_or(VmKind::hotspot)});
      EventSink nowhere;
      const JvmExit exit = simulation.run(nowhere);
      EXPECT_THAT(simulation.warnings(), IsEmpty());
      EXPECT_EQ(exit.ending != Ending::normal, runs_out.contains(builtin.name));
      EXPECT_GT(*exit.application_time, duration * 8 / 10);
      EXPECT_LT(*exit.at.uptime, duration * 11 / 10);
    }
  }
}

}  // namespace
}  // namespace gcsmith
