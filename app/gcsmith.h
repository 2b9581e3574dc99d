#pragma once

// The library's interface. Bad input throws gcsmith::InputError, which is a std::runtime_error.

#include <functional>
#include <string>
#include <vector>

#include "sim/input_error.h"
#include "sim/summary.h"

namespace gcsmith {

struct Request {
  std::string scenario;  // a built-in name, or the text of a scenario
  int jdk = 0;           // 0: the scenario's
  std::string flags;     // as on a command line, on top of the scenario's
  std::string duration;  // such as "10m"; empty: the scenario's
  std::uint64_t seed = 1;
  std::vector<std::string> hazards;
  std::function<void(std::string_view)> warn;  // if set, it is told of each flag that takes no effect
};

using TextSink = std::function<void(std::string_view)>;

// Passes the log on in pieces, and the exact events to `events` if there is one. Gives what a correct parser
// finds in that log, less any pause of which a hazard left only a part.
Summary simulate(const Request& request, const TextSink& log, EventSink* events = nullptr);

// Sends the events of a log to the sink, and gives the number of GC lines that were not understood.
std::int64_t read(std::string_view log, EventSink& sink);

}  // namespace gcsmith
