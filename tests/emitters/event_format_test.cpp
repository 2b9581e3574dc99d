#include <sstream>

#include "emitters/json/event_writer.h"
#include "tests/support/harness.h"
#include "validators/read/event_file.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

std::string written_again(const std::string& json) {
  std::istringstream input(json);
  EventFile file(input, "events");
  StringSink output;
  EventWriter writer(output);
  while (const auto stored = file.next())
    std::visit([&](const auto& event) { writer.on(event); }, stored->event);
  writer.flush();
  return output.text;
}

// Without the header, and the places in the log.
std::string facts_in(const std::string& json) {
  return replaced_everywhere(json.substr(json.find('\n')), R"(,"shown":.*)", "}");
}

TEST(EventFormat, CarriesOverlappingCyclesAndTreesOfPhases) {
  StringSink json;
  EventWriter writer(json);
  writer.on(ConcurrentWork{.cycle = 4, .at = {Duration{1s}}});
  writer.on(ConcurrentWork{.cycle = 5, .at = {Duration{2s}}});
  Collection pause{.id = 5, .duration = Duration{30ms}};
  pause.phases = {{.duration = Duration{28ms}},
                  {.depth = 1, .duration = Duration{20ms}, .details = {{"worker \"max\"", 23.5}}}};
  writer.on(Stop{.collections = {pause}});
  writer.on(ConcurrentWork{.cycle = 4, .ends = true, .at = {Duration{3s}}, .duration = Duration{2s}});
  writer.flush();
  EXPECT_THAT(
      json.text,
      HasSubstr(
          R"({"kind":"other","depth":1,"duration_ns":20000000,"details":[{"name":"worker \"max\"","value":23.5}]})"));
  EXPECT_EQ(facts_in(written_again(json.text)), facts_in(json.text));
}

TEST(EventFormat, WhatALogDoesNotShowIsAbsent) {
  StringSink json;
  EventWriter writer(json);
  writer.on(read_log("GC(4) Pause Young (Allocation Failure) 70M->0M(245M) 3.902ms\n").stops.at(0));
  writer.flush();
  EXPECT_EQ(
      facts_in(json.text),
      "\n"
      R"({"event":"stop","collections":[{"id":4,"kind":"young","cause":"allocation_failure","duration_ns":3902000,)"
      R"("pools":{"heap":{"before":{"used":73400320},"after":{"used":0,"capacity":256901120}}}}]})"
      "\n");
}

// The fixture must never be made anew: it stands for the files that users keep.
TEST(EventFormat, AFileOfVersion1OpensWhole) {
  const std::string stored = project_file("tests/fixtures/version-1.jsonl");
  EXPECT_EQ(facts_in(written_again(stored)), facts_in(stored));
  EXPECT_EQ(validate(project_file("tests/fixtures/version-1.log"), stored), "");
}

TEST(EventFormat, ABadFileIsRefusedWithItsLine) {
  const auto error_in = [](const std::string& json) -> std::string {
    try {
      return written_again(json);
    } catch (const InputError& error) {
      return error.what();
    }
  };
  const std::string header = R"({"format":"gcsmith-events","version":1})";
  EXPECT_EQ(error_in("hello"), "events:1: this is not an event file of gcsmith");
  EXPECT_THAT(error_in(replaced(header, "1", "9")), HasSubstr("format version 9"));
  EXPECT_THAT(error_in(header + "\n\n{\"event\":\"stop\",\"total_ns\":\"long\"}"),
              HasSubstr("events:3: \"total_ns\" must be a whole number"));
  EXPECT_THAT(error_in(header + "\n" + std::string(100'000, '[')), HasSubstr("events:2: not valid JSON"));
}

}  // namespace
}  // namespace gcsmith
