#include "app/cli/axis_options.h"

#include <fmt/format.h>

#include <set>

#include "app/in_parallel.h"
#include "sim/text.h"

namespace gcsmith::cli {

AxisRequest::AxisRequest(const Options& options)
    : folder(options.needed("out-dir")),
      seed(static_cast<std::uint64_t>(options.integer("seed", 0, Count::limit - 1).value_or(1))),
      jobs(static_cast<std::size_t>(options.integer("jobs", 1, 1024).value_or(usable_cores()))),
      as_options(fmt::format("--seed {}", seed)) {
  if (!options.operands().empty())
    throw InputError("unexpected '{}'; see --help", options.operands().front());
  for (const Axis axis : all_axes) {
    const std::string key(name_of(axis));
    if (!options.has(key)) continue;
    const std::string list = fmt::format("{}", fmt::join(options.all(key), ","));
    std::set<std::size_t> values;
    for (const std::string_view name : split(list, ','))
      values.insert(
          options.as(key, [&](const std::string& /*first*/) { return value_named(axis, name); }).value_or(0));
    if (values.empty()) throw InputError("--{} needs a value; see gcsmith list axes", key);
    choices.restrict(axis, {values.begin(), values.end()});
    as_options += " --" + key;
    for (const std::size_t value : values)
      as_options += (value == *values.begin() ? " " : ",") + values_of(axis)[value];
  }
}

}  // namespace gcsmith::cli
