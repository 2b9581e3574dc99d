#pragma once

// The net under the readers of pasted text: whatever they make of it, a GC option that is lost gets named.

#include <set>
#include <string>
#include <vector>

namespace gcsmith {

// The GC and heap options anywhere in a word, as in `jvmargs=-Xmx1g` or `-J-Xmx1g`, but not in a property.
std::vector<std::string> gc_options_in(const std::string& word);

// Adds remarks on the options in those words that are not applied, and that no remark names yet.
void remark_on_lost_options(const std::vector<std::string>& words, const std::set<std::string>& applied,
                            std::vector<std::string>& remarks);

// Says that a property holds options, without showing its value.
std::string remark_on_options_in_value(const std::string& option);

}  // namespace gcsmith
