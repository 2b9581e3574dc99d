#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace gcsmith {

// Applies NAME.KEY=VALUE to every entry of that name, or to the section of that name.
void apply_setting(toml::table& scenario, std::string_view setting);

}  // namespace gcsmith
