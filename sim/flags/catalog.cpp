#include "sim/flags/catalog.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "sim/jdk.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> tables{{
#include "hotspot_tables.inc"
}};

std::vector<std::string_view> rows_of(std::string_view table) {
  std::vector<std::string_view> rows = split(table, '\n');
  return {rows.begin() + 1, rows.end() - 1};
}

// Sorted by name.
const std::vector<std::string_view>& flag_rows() {
  static const std::vector<std::string_view> rows = rows_of(tables[0].second);
  return rows;
}

std::string_view name_in(std::string_view row) { return row.substr(0, row.find('\t')); }

std::string_view take_cell(std::string_view& row, char separator) {
  const std::string_view cell = row.substr(0, row.find(separator));
  row.remove_prefix(std::min(cell.size() + 1, row.size()));
  return cell == "-" ? ""sv : cell;
}

std::optional<FlagSpec> spec_for(int jdk, std::string_view row) {
  const auto next = [&row] { return take_cell(row, '\t'); };
  const std::string_view name = next();
  const std::string wanted = std::to_string(jdk);
  for (std::string_view jdks = next(); !jdks.empty();) {
    if (take_cell(jdks, ',') == wanted)
      return FlagSpec{name, next(), next(), next(), next(), next(), next(), next()};
  }
  return std::nullopt;
}

std::optional<FlagSpec> find_in(const std::vector<std::string_view>& rows, int jdk, std::string_view name) {
  auto row = std::ranges::lower_bound(rows, name, {}, name_in);
  for (; row != rows.end() && name_in(*row) == name; ++row) {
    if (auto spec = spec_for(jdk, *row)) return spec;
  }
  return std::nullopt;
}

// JDK 6 and 7 cannot be asked for their flags, so they are described by how their source differs from 8.
std::optional<FlagSpec> find_before_8(int jdk, std::string_view name) {
  static const std::vector<std::string_view> differences = rows_of(tables[2].second);
  if (const auto spec = find_in(differences, jdk, name)) return spec->type == "absent" ? std::nullopt : spec;
  auto spec = find_in(flag_rows(), 8, name);
  if (spec && spec->type == "removed") spec = {.name = spec->name, .type = "alias"};
  return spec;
}

struct Neighbours {
  int since;
  int nearest;
  int other;  // asked for the flags that the nearest does not know
};
constexpr std::array<Neighbours, 3> neighbours{{{12, 11, 17}, {14, 17, 17}, {18, 17, 20}}};

Neighbours sources_of(int jdk) {
  return std::ranges::binary_search(catalogued_jdks, jdk) ? Neighbours{jdk, jdk, jdk}
                                                          : row_for(jdk, neighbours);
}

}  // namespace

std::optional<FlagSpec> find_flag(int jdk, std::string_view name) {
  if (jdk < 8) return find_before_8(jdk, name);
  // Most builds of JDK 11 have Shenandoah, but not the one that was asked for its flags.
  const bool borrows = jdk == 11 && name.find("Shenandoah") != std::string_view::npos;
  const Neighbours from = sources_of(borrows ? 17 : jdk);
  const auto spec = find_in(flag_rows(), from.nearest, name);
  return spec || from.other == from.nearest ? spec : find_in(flag_rows(), from.other, name);
}

std::vector<std::string_view> flag_names(int jdk) {
  std::vector<std::string_view> names;
  for (const std::string_view row : flag_rows()) {
    if (const auto spec = find_flag(jdk, name_in(row)); spec && spec->type != "removed")
      names.push_back(spec->name);
  }
  return names;
}

LogTags log_tags(int jdk) {
  constexpr int first_with_tag_sets = 11;
  if (!has_unified_logging(jdk)) return {};
  for (const std::string_view row : rows_of(tables[1].second)) {
    const std::vector<std::string_view> cells = split(row, '\t');
    if (cells[0] == std::to_string(std::max(sources_of(jdk).nearest, first_with_tag_sets)))
      return {split(cells[1], ','), split(cells[2], ',')};
  }
  return {};
}

}  // namespace gcsmith
