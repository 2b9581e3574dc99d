#include "emitters/unified/decorators.h"

namespace gcsmith {
namespace {

// Clock readings can be too large for an event's figures.
using Reading = field::Digits<0, ~std::uint64_t{0}>;

template <class Use>
decltype(auto) with_pattern(Decorator decorator, Use use) {
  using enum Decorator;
  switch (decorator) {
    case time:
    case utc_time: return use(field::DateStamp{}, "");
    case uptime: return use(field::FixedPoint<3>{}, "s");
    case time_millis:
    case uptime_millis: return use(Reading{}, "ms");
    case time_nanos:
    case uptime_nanos: return use(Reading{}, "ns");
    case pid:
    case tid: return use(Reading{}, "");
    case hostname:
    case level:
    case tags: break;
  }
  return use(field::TextUpTo<']'>{}, "");
}

}  // namespace

char* print_column(char* out, Column& column) {
  *out++ = '[';
  char* end = with_pattern(column.decorator, [&](auto kind, std::string_view unit) {
    return std::ranges::copy(unit, kind.print(out, column.field)).out;
  });
  column.width = std::max(column.width, static_cast<std::size_t>(end - out));
  while (end < out + column.width) *end++ = ' ';
  *end = ']';
  return end + 1;
}

bool scan_column(const char*& text, Column& column) {
  if (*text != '[') return false;
  const char* const first = text + 1;
  const char* end = first;
  const bool matches = with_pattern(column.decorator, [&](auto kind, std::string_view unit) {
    if (!kind.scan(end, column.field) || std::string_view(end, unit.size()) != unit) return false;
    end += unit.size();
    if constexpr (std::is_base_of_v<field::FreeText, decltype(kind)>) {
      while (column.field.digits > 0 && first[column.field.digits - 1] == ' ') --column.field.digits;
    }
    return true;
  });
  if (!matches) return false;
  while (*end == ' ') ++end;
  if (*end != ']') return false;
  column.width = static_cast<std::size_t>(end - first);
  text = end + 1;
  return true;
}

}  // namespace gcsmith
