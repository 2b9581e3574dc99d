#pragma once

// Which of a script's variables reach the JVM, and what is said of the others.

#include <set>
#include <string>
#include <vector>

#include "sim/flags/pasted_line.h"
#include "sim/flags/script_variables.h"
#include "sim/flags/shell_words.h"

namespace gcsmith {

class JavaEnvironment {
 public:
  // After `export -n NAME`, and after `export NAME`.
  void withhold(const std::string& name) { withheld_.insert(name); }
  void release(const std::string& name) { withheld_.erase(name); }

  // Call this at the java command: what is set or unset later does not reach it.
  void capture(const ScriptVariables& variables);
  // `env -i` and `env -u NAME` hide what the command would inherit.
  void apply_options_of_env(const Statement& options);

  // Fills in the line's environment. With no java command, variables such as JAVA_OPTS join its arguments.
  void settle(const ScriptVariables& variables, PastedLine& line);

 private:
  struct Captured {
    ScriptVariable variable;
    bool is_prefix = false;
  };
  std::vector<Captured> captured_;
  std::set<std::string> withheld_;
};

}  // namespace gcsmith
