#include "validators/check/findings.h"

#include <algorithm>

namespace gcsmith {

std::string shown_as(Bytes size) {
  return size.count % 1024 == 0 ? fmt::format("{}K", size.count / 1024) : fmt::format("{} bytes", size.count);
}

std::string shown_as(Duration time) { return fmt::format("{}ms", in_ms(time)); }

std::string shown_as(std::int64_t count) { return std::to_string(count); }

// Lines that were lost or moved break the rules of sequence, and so may a JVM that has steps which gcsmith
// does not know. Any other rule may break next to a line that was lost or not understood.
Standing Findings::standing_of(std::string_view rule, std::int64_t line) const {
  constexpr auto of_sequence = words("unfinished", "gc-id", "continuity", "marking-order", "order", "context",
                                     "time-order", "column-width", "blanks");
  constexpr auto of_one_line = words("capacity", "truth");
  constexpr std::int64_t longest_event = 60;
  if (line == cut_line_ && rule == "tags") return Standing::damage;
  if (rule == "round-trip" || rule == "tags") return Standing::unknown;
  if (last_loss_ && std::abs(last_loss_->line - line) < longest_event &&
      std::ranges::find(of_one_line, rule) == of_one_line.end())
    return last_loss_->standing;
  if (count(Standing::unknown) > 0 && (rule == "order" || rule == "marking-order")) return Standing::unknown;
  return std::ranges::find(of_sequence, rule) != of_sequence.end() ? Standing::damage : Standing::impossible;
}

void Findings::keep(Finding finding) {
  if (is_damaged_at_ && finding.standing != Standing::note && finding.rule != "truth" &&
      is_damaged_at_(finding.line))
    finding.standing = Standing::damage;
  if (finding.rule == "gc-id" || finding.rule == "unfinished") last_loss_ = {finding.line, finding.standing};
  if (++counts_[index_of(finding.standing)] <= most_kept) kept_.push_back(std::move(finding));
}

void Findings::add_remark(Finding remark) {
  if (remark.standing == Standing::damage || remark.standing == Standing::unknown ||
      remark.rule == "async-drop" || remark.rule == "merged")
    last_loss_ = {remark.line, remark.standing};
  keep(std::move(remark));
}

}  // namespace gcsmith
