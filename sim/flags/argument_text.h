#pragma once

// The ways in which a file or a variable is cut into options. Source: the launcher's args.c, HotSpot's
// arguments.cpp and OpenJ9's vmargs.c.

#include <string>
#include <string_view>
#include <vector>

namespace gcsmith {

// Blanks, quotes, # comments and continued lines, as in an @argfile; but a # inside a word is part of it.
std::vector<std::string> split_arguments(std::string_view text);

struct ArgumentFile {
  std::vector<std::string> arguments;
  std::vector<std::string> cut_short;  // the launcher drops a word that runs into a #
};
ArgumentFile split_argument_file(std::string_view text);

// JAVA_TOOL_OPTIONS and -XX:VMOptionsFile have blanks and quotes, and no comments.
std::vector<std::string> split_vm_options(std::string_view text);

// -XX:Flags has comments, and leaves out the -XX: of each flag. It is put back.
std::vector<std::string> split_flags_file(std::string_view text);

// In OpenJ9's -Xoptionsfile, an option runs on over blanks until a word begins with a hyphen.
std::vector<std::string> split_openj9_options_file(std::string_view text);

// A file's text in UTF-8, without its byte order mark.
std::string decoded_text(std::string_view bytes);

}  // namespace gcsmith
