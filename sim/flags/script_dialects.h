#pragma once

// Says in a shell's terms what batch files, PowerShell, systemd units, YAML and Elasticsearch say in theirs.

#include <string>
#include <string_view>
#include <vector>

#include "sim/flags/shell_words.h"

namespace gcsmith {

struct ShellScript {
  std::string text;       // without comment lines, and with declared variables before the commands
  std::string set_aside;  // commands that do not start the application, such as ExecStop=
  bool is_rewritten = false;
};
ShellScript as_shell_script(std::string_view text);

// The same for what may stand in the middle of a line: PowerShell's assignments and a batch file's REM.
Statement as_shell_statement(Statement statement);

// Elasticsearch's jvm.options puts `8:`, `8-13:` or `14-:` before an option. A remark names those left out.
std::string with_lines_for_jdk(std::string_view text, int jdk, std::vector<std::string>& remarks);

// It begins with @, yet it names no argument file.
bool is_quiet_batch_command(std::string_view line);

}  // namespace gcsmith
