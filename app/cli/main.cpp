#include <cstdio>

#include "app/cli/commands.h"
#include "app/files/file_errors.h"
#include "app/files/output_file.h"
#include "app/files/signals.h"
#include "sim/printable.h"
#include "sim/text.h"

namespace gcsmith::cli {
namespace {

struct Command {
  std::string_view name;
  ExitStatus (*perform)(const Arguments&);
};

constexpr auto commands = std::to_array<Command>({{"run", run},
                                                  {"parse", parse},
                                                  {"validate", validate},
                                                  {"corpus", corpus},
                                                  {"fuzz", fuzz},
                                                  {"explain", explain},
                                                  {"report", report},
                                                  {"compare", compare},
                                                  {"fit", fit},
                                                  {"replay", replay},
                                                  {"list", list},
                                                  {"show", show}});

constexpr std::string_view overview =
    R"(gcsmith simulates JVM garbage collectors and writes the logs that they would have written.

  gcsmith run SCENARIO [OPTIONS] [-- JAVA_FLAGS]   write a GC log, and the truth beside it
  gcsmith parse LOG... [--summary | --csv]         read a log into events, figures or rows
  gcsmith validate LOG... [--truth FILE]           could a JVM have written it? Does it match?
  gcsmith corpus --out-dir DIR                     write many logs, each with its answers
  gcsmith fuzz --parser 'COMMAND {}' --out-dir DIR find a parser's crashes and wrong answers
  gcsmith explain LOG|SCENARIO                     label each field, and diagnose
  gcsmith report LOG|SCENARIO -o FILE.html         plots, and a heap to step through
  gcsmith compare LOG|SCENARIO --vary KEY=VALUES   one workload under several settings
  gcsmith fit LOG -o SCENARIO.toml                 a scenario that behaves like a real log
  gcsmith replay SCENARIO --java PATH -o FILE      run a scenario on a real JVM
  gcsmith list [TOPIC]                             what there is to choose from
  gcsmith show NAME                                print a built-in scenario, to copy and change

Try `gcsmith run textbook`. Each command has --help.
)";

ExitStatus dispatch(const Arguments& words) {
  if (words.empty()) {
    std::fputs(std::string(overview).c_str(), stderr);
    return bad_input;
  }
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
    print(name == "--version" ? "gcsmith " GCSMITH_VERSION "\n" : overview);
    return done;
  }
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return command.perform({words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  throw InputError("there is no command '{}'; did you mean '{}'? See gcsmith --help", name,
                   nearest(name, names));
}

}  // namespace

void print(std::string_view text) { OutputFile("-").write(printable(text)); }

void tell(std::string_view message) { std::fputs((printable(message) + '\n').c_str(), stderr); }

}  // namespace gcsmith::cli

int main(int argc, char** argv) {
  using namespace gcsmith;
  try {
    install_signal_handlers();
    return cli::dispatch({argv + 1, argv + argc});
  } catch (const ClosedPipe&) {
    return cli::done;
  } catch (const std::exception& error) {
    cli::tell(std::string("gcsmith: ") + error.what());
    return cli::bad_input;
  }
}
