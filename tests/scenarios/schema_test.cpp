#include <fmt/core.h>
#include <rapidjson/document.h>
#include <rapidjson/pointer.h>

#include "scenarios/scenario_file.h"
#include "sim/input_error.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

// The reader names a table's keys when it meets one that it does not know.
std::string keys_read_in(std::string_view toml) {
  try {
    parse_scenario(fmt::format("duration='1s'\n{}", toml), "s.toml", {});
  } catch (const InputError& error) {
    return replaced_everywhere(error.what(), ".*Valid here: ", "");
  }
  return {};
}

std::string keys_in_schema(const std::string& table) {
  rapidjson::Document schema;
  schema.Parse(project_file("scenarios/scenario.schema.json").c_str());
  std::string keys;
  const rapidjson::Value& properties = *rapidjson::Pointer((table + "/properties").c_str()).Get(schema);
  // Its iterators compare ambiguously in C++20.
  for (const auto& key : std::span(&*properties.MemberBegin(), properties.MemberCount())) {
    keys.append(keys.empty() ? "" : ", ").append(key.name.GetString());
  }
  return keys;
}

TEST(ScenarioSchema, ListsTheKeysThatAreRead) {
  EXPECT_EQ(keys_in_schema(""), keys_read_in("x=1"));
  for (const auto& [definition, toml] : {std::pair{"jvm", "jvm={x=1}"},
                                         {"application", "application={x=1}"},
                                         {"startup", "startup={x=1}"},
                                         {"stream", "allocation=[{x=1}]"},
                                         {"stream", "classes=[{x=1}]"},
                                         {"rate", "allocation=[{rate={x=1}}]"},
                                         {"shape", "allocation=[{rate='1B/s', lifetime=[{x=1}]}]"},
                                         {"step", "step=[{x=1}]"},
                                         {"slowdown", "slowdown=[{x=1}]"}}) {
    EXPECT_EQ(keys_in_schema(fmt::format("/definitions/{}", definition)), keys_read_in(toml));
  }
}

}  // namespace
}  // namespace gcsmith
