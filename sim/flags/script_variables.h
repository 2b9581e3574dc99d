#pragma once

// The variables of a pasted script, as they stand at one of its statements.

#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

struct ScriptVariable {
  std::string name, value;
  bool is_exported = false, is_used = false;
};

class ScriptVariables {
 public:
  // The variable, which is empty if it is new.
  ScriptVariable& named(std::string_view name);
  [[nodiscard]] const std::vector<ScriptVariable>& all() const { return variables_; }

  // A variable with no value here stays as it is written. Throws InputError past the limit.
  std::string expanded(std::string_view text);
  // A shell fills in a command's words before the assignments that stand in front of it take effect.
  std::string expanded_without_prefixes(std::string_view text);

  // Call this before an assignment that may prove to be a prefix, as in `NAME=value command`.
  void begin_prefix(std::string_view name);
  void keep_prefixes() { before_prefixes_.clear(); }
  void undo_prefixes();
  [[nodiscard]] bool is_prefix(std::string_view name) const;

 private:
  std::string expanded(std::string_view text, bool sees_prefixes);
  ScriptVariable* find_without_prefixes(std::string_view name, bool ignores_case);
  ScriptVariable* find(std::string_view name, bool ignores_case);

  struct Earlier {
    ScriptVariable variable;
    bool was_known = false;
  };
  std::vector<ScriptVariable> variables_;
  std::vector<Earlier> before_prefixes_;
  std::size_t text_made_ = 0;
};

}  // namespace gcsmith
