#include "emitters/liveness_table.h"

#include "emitters/g1_patterns.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace hotspot;
using note::RegionLiveness;

struct TableTraits {
  int since;
  std::string_view columns, units;
  bool has_two_markings, has_state, has_remembered_sets;
  Bytes empty_set;  // the size of a remembered set with nothing in it
};

constexpr std::array<TableTraits, 4> table_traits{{
    {7,
     "  prev-live  next-live          gc-eff     remset  code-roots",
     "    (bytes)    (bytes)      (bytes/ms)    (bytes)    (bytes)",
     true,
     false,
     true,
     {2896}},
    {11,
     "  prev-live  next-live          gc-eff     remset   state  code-roots",
     "    (bytes)    (bytes)      (bytes/ms)    (bytes)            (bytes)",
     true,
     true,
     true,
     {2640}},
    {20,
     "       live          gc-eff     remset   state  code-roots",
     "    (bytes)      (bytes/ms)    (bytes)            (bytes)",
     false,
     true,
     true,
     {672}},
    {25,
     "       live   state  code-roots   group-id",
     "    (bytes)            (bytes)           ",
     false,
     true,
     false,
     {296}},
}};
constexpr Releases dashes_for_no_efficiency{17, 20};
constexpr Bytes code_roots{16};

class Table {
 public:
  Table(TextBuffer& out, const JvmSetup& setup, bool is_sorted)
      : out_(out), setup_(setup), traits_(row_for(setup.jdk, table_traits)), is_sorted_(is_sorted) {}

  [[nodiscard]] const TableTraits& traits() const { return traits_; }

  void print_row(RegionLiveness region) {
    // Each region that points into this one adds a table to its set.
    const Bytes set =
        traits_.empty_set + Bytes{344} * (region.kind == RegionKind::old ? region.live * 4 / region.used : 0);
    // The markings change places as the cycle ends.
    if (is_sorted_ && traits_.has_two_markings)
      region.live_before = std::exchange(region.live, traits_.has_state ? region.used : Bytes{});
    const Bytes size = setup_.g1.region;
    out_.put(survey_row, index_of(region.kind), 5 - region_names[index_of(region.kind)].size(), region.bottom,
             region.bottom + size.count);
    put_cell(region.used);
    if (traits_.has_two_markings) put_cell(region.live_before);
    put_cell(region.live);
    if (traits_.has_remembered_sets) {
      if (region.efficiency == 0 && dashes_for_no_efficiency.has(setup_.jdk)) {
        out_.put(survey_word, 15U, 0U);
      } else {
        out_.put(survey_cell, Figure::Value{region.efficiency, 1, 16});
      }
      put_cell(set);
    }
    if (traits_.has_state) out_.put(survey_word, 3U, state_of(region));
    put_cell(code_roots);
    if (!traits_.has_remembered_sets) put_cell({region.efficiency > 0 ? 2 : 0});
    out_.end_line();
    ++rows_;
    sum_.used += region.used;
    sum_.live_before += region.live_before;
    sum_.live += region.live;
    sets_ += set;
  }

  void print_summary() {
    const Bytes capacity = setup_.g1.region * rows_;
    const auto megabytes = [](Bytes size) { return ratio(size, mebibytes(1)); };
    const auto put_share = [&](std::size_t name, Bytes size) {
      out_.put(survey_share, name, megabytes(size), rows_ > 0 ? 100 * ratio(size, capacity) : 0);
    };
    out_.put(survey_sum, megabytes(capacity));
    put_share(0, sum_.used);
    if (traits_.has_two_markings) put_share(1, sum_.live_before);
    put_share(traits_.has_two_markings ? 2 : 3, sum_.live);
    out_.line(survey_sum_ends, megabytes(sets_), megabytes(code_roots * rows_));
  }

 private:
  void put_cell(Bytes size) { out_.put(survey_cell, column(size.count, 11)); }

  // The remembered set of an old region is built only if the region may be collected.
  [[nodiscard]] std::size_t state_of(const RegionLiveness& region) const {
    constexpr std::size_t untracked = 1;
    constexpr std::size_t updating = 2;
    constexpr std::size_t complete = 3;
    if (region.kind == RegionKind::free || region.kind == RegionKind::archive) return untracked;
    if (region.kind != RegionKind::old || region.efficiency > 0) return complete;
    return !is_sorted_ && region.live && region.live < scaled(setup_.g1.region, 0.85) ? updating : untracked;
  }

  TextBuffer& out_;
  const JvmSetup& setup_;
  const TableTraits& traits_;
  bool is_sorted_;
  std::int64_t rows_ = 0;
  RegionLiveness sum_;
  Bytes sets_;
};

}  // namespace

void print_liveness(TextBuffer& out, const JvmSetup& setup, const note::Liveness& survey, Time uptime,
                    const std::function<void()>& begin_line) {
  const bool is_sorted = survey.survey == note::Survey::after_sorting;
  Table table(out, setup, is_sorted);
  const bool lists_candidates = is_sorted && !table.traits().has_state;
  const auto line = [&](auto pattern, auto... values) {
    begin_line();
    out.line(pattern, values...);
  };
  line(survey_title, std::size_t{is_sorted ? 2U : 0U} - (lists_candidates ? 1 : 0), uptime);
  line(survey_heap, setup.heap_bottom, setup.heap_bottom + setup.max_heap.count, Size{setup.g1.region});
  line(survey_gap);
  line(survey_columns, table.traits().columns);
  line(survey_units, table.traits().units);
  std::vector<RegionLiveness> regions = survey.regions;
  if (lists_candidates) {
    std::erase_if(regions, [](const RegionLiveness& region) { return region.efficiency == 0; });
    std::ranges::stable_sort(regions, std::greater{}, &RegionLiveness::efficiency);
  }
  for (const RegionLiveness& region : regions) {
    begin_line();
    table.print_row(region);
  }
  line(survey_gap);
  begin_line();
  table.print_summary();
}

}  // namespace gcsmith
