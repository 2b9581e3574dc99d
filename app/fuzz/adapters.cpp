#include "app/fuzz/adapters.h"

#include "app/java_sources.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

struct Adapter {
  std::string_view name, class_name;
  Duration tolerance{};
  Bytes largest_log = unlimited;
};
constexpr auto adapters =
    std::to_array<Adapter>({{"gcviewer", "GcViewerAdapter"},
                            {"gctoolkit", "GcToolKitAdapter"},
                            {"garbagecat", "GarbagecatAdapter", std::chrono::microseconds{1}, kibibytes(12)},
                            {"jifa", "JifaAdapter"}});

}  // namespace

ParserCommand adapted_parser(std::string_view name, const std::string& class_path,
                             const std::filesystem::path& folder) {
  for (const Adapter& adapter : adapters) {
    if (adapter.name != lower_case(name)) continue;
    compile_java({"javac"}, {"Pauses", adapter.class_name}, class_path, folder);
    return {.line = fmt::format("java -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -cp {} {}",
                                shell_quoted(folder.string() + ':' + class_path), adapter.class_name),
            .is_persistent = true,
            .tolerance = adapter.tolerance,
            .largest_log = adapter.largest_log};
  }
  throw InputError("there is no adapter '{}'; there are gcviewer, gctoolkit, garbagecat and jifa", name);
}

}  // namespace gcsmith
