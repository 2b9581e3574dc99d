#pragma once

#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/measured.h"
#include "validators/read/ledger.h"

namespace gcsmith {

struct Finding {
  std::int64_t line = 0;
  Standing standing = Standing::impossible;
  std::string_view rule;
  std::string message;
};

// Keeps the first findings of each standing, and counts the rest.
class Findings {
 public:
  static constexpr std::size_t most_kept = 50;

  template <class... Args>
  void add(std::int64_t line, std::string_view rule, fmt::format_string<Args...> format, Args&&... args) {
    const Standing standing = standing_of(rule, line);
    if (count(standing) >= most_kept) {
      ++counts_[index_of(standing)];
    } else {
      keep({line, standing, rule, fmt::format(format, std::forward<Args>(args)...)});
    }
  }
  // The truth tells of hazards, so damage is no fault, and what is left of a damaged event is damage.
  void expect_damage(std::function<bool(std::int64_t line)> is_damaged_at) {
    is_damaged_at_ = std::move(is_damaged_at);
  }
  // It has no line feed, so it may be the start of another message than it seems.
  void expect_cut_at(std::int64_t line) { cut_line_ = line; }
  // One that the reader made.
  void add_remark(Finding remark);

  [[nodiscard]] const std::vector<Finding>& kept() const { return kept_; }
  [[nodiscard]] std::size_t count(Standing standing) const { return counts_[index_of(standing)]; }
  [[nodiscard]] std::size_t problems() const {
    return count(Standing::impossible) + count(Standing::unknown) +
           (is_damaged_at_ ? 0 : count(Standing::damage));
  }

 private:
  [[nodiscard]] Standing standing_of(std::string_view rule, std::int64_t line) const;
  void keep(Finding finding);

  std::vector<Finding> kept_;
  std::array<std::size_t, names_of<Standing>.size()> counts_{};
  std::optional<Finding> last_loss_;
  std::int64_t cut_line_ = 0;
  std::function<bool(std::int64_t line)> is_damaged_at_;
};

// Values as a message shows them.
std::string shown_as(Bytes size);
std::string shown_as(Duration time);
std::string shown_as(std::int64_t count);

}  // namespace gcsmith
