#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "app/simulation.h"

namespace gcsmith {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Keeps every event that it is given.
struct Recording : EventSink {
  void on(const JvmStart& event) override { start = event; }
  void on(const Stop& event) override;
  void on(const ConcurrentWork& event) override { works.push_back(event); }
  void on(const Stall& event) override { stalls.push_back(event); }
  void on(const HeapSample& event) override { samples.push_back(event); }
  void on(const ScenarioCue& event) override { cues.push_back(event); }
  void on(const JvmExit& event) override { exit = event; }

  [[nodiscard]] std::vector<Collection> of_kind(CollectionKind kind) const;
  [[nodiscard]] std::size_t count(Cause cause) const;
  [[nodiscard]] Duration paused() const;

  JvmStart start;
  std::vector<Stop> stops;
  std::vector<Collection> collections;
  std::vector<ConcurrentWork> works;
  std::vector<Stall> stalls;
  std::vector<HeapSample> samples;
  std::vector<ScenarioCue> cues;
  JvmExit exit;
};

struct Simulated : Recording {
  JvmSetup setup;
  std::string log, truth;
  std::vector<std::string> warnings;
};

// The flags are added to the scenario's own, as on the command line.
Simulated simulate(std::string_view toml, int jdk, std::string_view flags, RunSettings settings = {});
// The message with which that is refused, or "accepted".
std::string refusal_of(std::string_view toml, int jdk, std::string_view flags);

Recording read_log(std::string_view log);
// The findings, one to a line.
std::string validate(std::string_view log, const std::string& truth = "");

// A path below the project's root.
std::string project_file(const std::string& path);
std::string real_log(const std::string& name);
std::vector<std::string> real_log_names();

// The first `from` becomes `to`; the test fails if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string replaced_everywhere(const std::string& text, const std::string& pattern,
                                const std::string& replacement);

inline constexpr std::string_view nothing_happens = "duration = '0s'";

}  // namespace gcsmith
