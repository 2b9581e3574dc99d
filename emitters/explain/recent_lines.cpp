#include "emitters/explain/recent_lines.h"

namespace gcsmith {

void RecentLines::write(std::string_view bytes) {
  constexpr std::size_t most_kept = std::size_t{4} << 20U;
  const std::size_t whole = bytes.rfind('\n') + 1;
  if (whole > 0) {
    // The oldest block's memory is used again.
    std::string text;
    while (blocks_.size() > 2 && size_ - blocks_.front().text.size() > most_kept) {
      size_ -= blocks_.front().text.size();
      text = std::move(blocks_.front().text);
      blocks_.pop_front();
    }
    text.assign(open_line_).append(bytes.substr(0, whole));
    open_line_.clear();
    size_ += text.size();
    blocks_.push_back({count_ + 1, std::move(text)});
    for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1))
      ++count_;
  }
  open_line_ += bytes.substr(whole);
}

std::string_view RecentLines::line(std::int64_t number) {
  const auto next = std::ranges::upper_bound(blocks_, number, {}, &Block::first_line);
  if (next == blocks_.begin() || number > count_) return {};
  const Block& block = *std::prev(next);
  if (cursor_line_ < block.first_line || cursor_line_ > number) {
    cursor_line_ = block.first_line;
    cursor_ = 0;
  }
  const std::string_view text = block.text;
  for (; cursor_line_ < number; ++cursor_line_) cursor_ = text.find('\n', cursor_) + 1;
  return text.substr(cursor_, text.find('\n', cursor_) - cursor_);
}

}  // namespace gcsmith
