#pragma once

// The words of a start script, a batch file or a Dockerfile. Nothing is run.

#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

using Statement = std::vector<std::string>;

// Quotes, comments, continued lines and redirections are gone. Variables are left as they stand.
std::vector<Statement> split_statements(std::string_view script);

// A use of a variable: $NAME, ${NAME}, ${NAME:-fallback}, %NAME%, PowerShell's $env:NAME or Kubernetes'
// $(NAME).
struct VariableUse {
  std::size_t length = 0;  // none: the text does not begin with one
  std::string_view name, fallback;
};
VariableUse variable_at_start(std::string_view text);

// The length of the name of a variable that the text begins with.
std::size_t name_length(std::string_view text);

}  // namespace gcsmith
