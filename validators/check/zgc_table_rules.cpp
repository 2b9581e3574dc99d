#include "validators/check/zgc_table_rules.h"

namespace gcsmith {

using namespace unified;

namespace {

constexpr std::size_t mark_end = 1;
constexpr std::size_t moments = 4;
constexpr std::size_t high = 4;
constexpr std::size_t low = 5;

}  // namespace

void ZgcTableRules::check(std::int64_t line, const Record& record) {
  if (line != std::exchange(line_, line)) letter_ = 0;
  generation_letter.if_wrote(record, [this](std::size_t letter) { letter_ = letter; });
  table_ = &tables_[letter_];
  z::title.if_wrote(record, [this](std::size_t title) {
    if (title <= index_of(z::Title::generation_columns)) *table_ = {};
  });
  z::heap_row.if_wrote(record, [this](Row row, auto... cells) { check_row(row, {cells.size...}, false); });
  z::generation_row.if_wrote(record,
                             [this](Row row, auto... cells) { check_row(row, {cells.size...}, true); });
}

void ZgcTableRules::expect_equal(Bytes sum, Bytes whole, std::int64_t terms, std::string_view what) {
  if (std::max(sum - whole, whole - sum) >= mebibytes(terms))
    findings_.add(line_, "sum", "{} make {}, and not {}", what, shown_as(sum), shown_as(whole));
}

void ZgcTableRules::check_heap() {
  const Cells& used = of(Row::used);
  const auto whole_at = [&](std::size_t moment) {
    return *used[moment] + *of(Row::free)[moment] + *of(Row::reserve)[moment];
  };
  for (std::size_t moment = 0; moment < moments; ++moment) {
    if (of(Row::capacity)[moment] && *used[moment] > *of(Row::capacity)[moment])
      findings_.add(line_, "capacity", "the heap uses {} of {}", shown_as(*used[moment]),
                    shown_as(*of(Row::capacity)[moment]));
    if (*used[moment] > *used[high] || *used[moment] < *used[low])
      findings_.add(line_, "sum", "a use of {} lies outside its low and its high", shown_as(*used[moment]));
    // What is free is shown as nothing while the reserve is in use.
    if (*of(Row::free)[moment] && *of(Row::free)[0])
      expect_equal(whole_at(moment), whole_at(0), 1, "used and free");
  }
}

void ZgcTableRules::check_row(Row row, const Cells& cells, bool is_of_generation) {
  table_->rows[index_of(row)] = cells;
  if (row == Row::used) table_->in_generation = cells[0];
  if (row == Row::used && !is_of_generation) check_heap();
  if (row == Row::garbage && table_->in_generation && of(Row::live)[mark_end])
    expect_equal(*cells[mark_end] + *of(Row::live)[mark_end], *table_->in_generation, 2, "live and garbage");
  for (std::size_t moment = mark_end + 1;
       row == Row::reclaimed && of(Row::garbage)[mark_end] && moment < moments; ++moment)
    expect_equal(*cells[moment] + *of(Row::garbage)[moment], *of(Row::garbage)[mark_end], 2,
                 "reclaimed and remaining garbage");
}

}  // namespace gcsmith
