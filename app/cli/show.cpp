#include "app/cli/options.h"
#include "scenarios/builtin.h"

namespace gcsmith::cli {

ExitStatus show(const Arguments& arguments) {
  constexpr std::string_view usage = R"(gcsmith show NAME

Prints a built-in scenario, to copy and change.

  gcsmith show web-service > my-service.toml
)";
  const auto options = Options::read(arguments, usage, {});
  if (!options) return done;
  const auto builtin =
      options->operands().size() == 1 ? find_builtin_scenario(options->operands().front()) : std::nullopt;
  if (!builtin) throw InputError("name one of the built-in scenarios; see gcsmith list scenarios");
  print(builtin->text);
  return done;
}

}  // namespace gcsmith::cli
