#pragma once

// The heap tables of ZGC add up, within their rounding to megabytes.

#include "emitters/unified/zgc/patterns.h"
#include "validators/check/findings.h"

namespace gcsmith {

class ZgcTableRules {
 public:
  explicit ZgcTableRules(Findings& findings) : findings_(findings) {}

  void check(std::int64_t line, const Record& record);

 private:
  using Row = unified::z::Row;
  using Cells = std::array<Size, 6>;

  struct Table {
    std::array<Cells, unified::z::row_labels.size()> rows{};
    Size in_generation;  // at the start of marking
  };

  void check_row(Row row, const Cells& cells, bool is_of_generation);
  void check_heap();
  void expect_equal(Bytes sum, Bytes whole, std::int64_t terms, std::string_view what);
  [[nodiscard]] const Cells& of(Row row) const { return table_->rows[index_of(row)]; }

  Findings& findings_;
  std::int64_t line_ = 0;
  std::size_t letter_ = 0;
  // The young and the old generation may print at the same time.
  std::array<Table, unified::generation_letters.size()> tables_{};
  Table* table_ = tables_.data();
};

}  // namespace gcsmith
