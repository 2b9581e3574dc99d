#include "validators/read/line_source.h"

#include <boost/locale/encoding_utf.hpp>

#include "emitters/records/pattern.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

constexpr std::size_t block = std::size_t{128} << 10U;

// Without a byte order mark, UTF-16 shows by the NUL beside nearly every character of a log.
bool looks_like_utf16(std::string_view text, bool is_big_endian) {
  const std::size_t units = std::min<std::size_t>(text.size() / 2, 256);
  std::size_t plain = 0;
  for (std::size_t unit = 0; unit < units; ++unit) {
    const char high = text[2 * unit + (is_big_endian ? 0 : 1)];
    const char low = text[2 * unit + (is_big_endian ? 1 : 0)];
    if (high == '\0' && low == '\0') return false;
    if (high == '\0' && low >= '\t') ++plain;
  }
  return units >= 8 && 4 * plain > 3 * units;
}

}  // namespace

void LineSource::decode_from(std::size_t start) {
  undecoded_.append(buffer_.data() + start, filled_ - start);
  std::u16string units(undecoded_.size() / 2, u'\0');
  std::memcpy(units.data(), undecoded_.data(), 2 * units.size());
  undecoded_.erase(0, 2 * units.size());
  if (is_big_endian_)
    std::ranges::transform(units, units.begin(),
                           [](char16_t unit) { return std::rotl<std::uint16_t>(unit, 8); });
  const std::string text = boost::locale::conv::utf_to_utf<char>(units);
  buffer_.resize(std::max(buffer_.size(), start + text.size() + text_padding));
  filled_ = start + text.copy(buffer_.data() + start, text.size());
}

// Adds to the line that is left over. Returns false at the end.
bool LineSource::fill() {
  if (is_at_end_) return false;
  if (start_ > 0) std::memmove(buffer_.data(), buffer_.data() + start_, filled_ - start_);
  searched_ -= start_;
  filled_ -= std::exchange(start_, 0);
  const std::size_t old = filled_;
  buffer_.resize(std::max(buffer_.size(), old + block + text_padding));
  try {
    filled_ += source_({buffer_.data() + old, block});
  } catch (const CutShort&) {
    was_cut_short_ = true;
  }
  is_at_end_ = filled_ == old;
  if (is_utf16_) decode_from(old);
  if (ends_lines_in_cr_) std::replace(buffer_.data() + old, buffer_.data() + filled_, '\r', '\n');
  return !is_at_end_;
}

void LineSource::begin() {
  const auto text = [this] { return std::string_view(buffer_.data(), filled_); };
  while (filled_ < block / 2 && fill()) {
  }
  is_big_endian_ = text().starts_with("\xFE\xFF") || looks_like_utf16(text(), true);
  is_utf16_ = is_big_endian_ || text().starts_with("\xFF\xFE") || looks_like_utf16(text(), false);
  if (is_utf16_) decode_from(0);
  start_ = searched_ = filled_ - without_byte_order_mark(text()).size();
  ends_lines_in_cr_ = std::ranges::count(text().substr(0, text().find('\n')), '\r') > 2;
  if (ends_lines_in_cr_) std::replace(buffer_.data(), buffer_.data() + filled_, '\r', '\n');
}

std::optional<LineSource::Block> LineSource::next() {
  if (!std::exchange(has_begun_, true)) begin();
  const auto cut_at = [this](std::size_t last, End end) {
    buffer_[last] = '\n';
    searched_ = last + 1;
    filled_ = std::max(filled_, searched_);
    const std::size_t first = std::exchange(start_, searched_);
    return Block{{buffer_.data() + first, start_ - first}, end};
  };
  for (;;) {
    while (is_in_nul_run_ && start_ < filled_ && buffer_[start_] == '\0') searched_ = ++start_;
    is_in_nul_run_ &= start_ == filled_;
    const std::string_view fresh(buffer_.data() + searched_, filled_ - searched_);
    if (const std::size_t nul = fresh.find('\0'); nul != std::string_view::npos) {
      is_in_nul_run_ = true;
      return cut_at(searched_ + nul, End::nul_run);
    }
    if (const std::size_t last = fresh.rfind('\n'); last != std::string_view::npos)
      return cut_at(searched_ + last, End::line_feed);
    searched_ = filled_;
    if (filled_ - start_ > longest_line) return Block{{}, End::too_long};
    if (!fill()) return start_ == filled_ ? std::nullopt : std::optional(cut_at(filled_, End::file));
  }
}

}  // namespace gcsmith
