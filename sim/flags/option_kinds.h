#pragma once

// What can be told of a word of a java command line from the word alone.

#include <string>
#include <string_view>

namespace gcsmith {

// Such as NewRatio of -XX:NewRatio=3. Empty for any other option than -XX.
std::string_view flag_name(std::string_view option);

// `java`, with any path, or a variable in which scripts keep it.
bool is_launcher(std::string_view word);
// Such as -cp, whose value is the next word.
bool takes_next_word(std::string_view option);
// Its value may hold blanks: a property, a path or a command.
bool takes_free_text(std::string_view option);

// It has the form of an option that may bear on GC: -X..., -verbose:gc or -mx.
bool may_bear_on_gc(std::string_view word);
// That, or a property, or another option that only java has.
bool looks_like_java_option(std::string_view word);

// That JDK takes it, and it has nothing to do with GC. For -XX flags, ask the catalogue.
bool is_unrelated_to_gc(int jdk, std::string_view option);
// The JVM itself refuses it, as in JAVA_TOOL_OPTIONS.
bool is_for_launcher_only(std::string_view option);
// Such as -Xmx1g for -mx1g. Any other option stays as it is.
std::string modern_spelling(std::string_view option);

// For messages and names: without a property's value, an agent's arguments, a command or a folder.
std::string without_private_text(std::string_view option);

}  // namespace gcsmith
