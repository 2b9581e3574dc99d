#pragma once

// The kinds of `{}` in a pattern. Each turns a value into the digits that are printed (encode, decode) and
// those into text (print, scan). The text being scanned ends in a line feed and is padded after it.

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "emitters/records/dates.h"
#include "emitters/records/digits.h"
#include "sim/heap_map.h"
#include "sim/measured.h"

namespace gcsmith {

// A value as it was printed.
struct Field {
  std::uint64_t digits = 0;  // without the decimal mark; for text, its length
  std::int32_t mark = 0;     // the decimal mark, the unit letter or the zone offset
  const char* text = nullptr;
};

inline bool is_line_end(const char* text) { return *text == '\n' || *text == '\r'; }

namespace field {

constexpr std::uint64_t largest = Count::limit - 1;

template <unsigned Width = 0, std::uint64_t Largest = largest>
struct Digits {
  static char* print(char* out, const Field& field) {
    return Width > 0 ? put_padded(out, field.digits, Width) : put_number(out, field.digits);
  }
  static bool scan(const char*& text, Field& field) {
    if constexpr (Width > 0) {
      while (*text == ' ') ++text;
    }
    return take_number(text, field.digits) && field.digits <= Largest;
  }
};

template <unsigned Width = 0>
struct Padded : Digits<Width> {
  using Value = std::int64_t;
  static Field encode(Value value) { return {static_cast<std::uint64_t>(value)}; }
  static Value decode(const Field& field) { return static_cast<Value>(field.digits); }
};
using Number = Padded<0>;

template <unsigned Shift, Precision Grain, unsigned Width = 0>
struct SizeIn : Digits<Width, (largest >> 4U >> Shift)> {
  using Value = Size;
  static Field encode(Value size) { return {static_cast<std::uint64_t>((*size).count) >> Shift}; }
  static Value decode(const Field& field) {
    return {Bytes{static_cast<std::int64_t>(field.digits << Shift)}, Grain};
  }
};
template <unsigned Width = 0>
using ByteCount = SizeIn<0, Precision::exact, Width>;
using Exact = ByteCount<>;
using Kb = SizeIn<10, Precision::kb>;
using Mb = SizeIn<20, Precision::mb>;

// A number and the letter of its unit, which the subclass picks.
struct SizeWithUnit {
  using Value = Size;
  static constexpr std::string_view units = "BKMG";

  static Field in_unit(Bytes size, std::size_t unit) {
    return {static_cast<std::uint64_t>(size.count) >> (10 * unit), units[unit]};
  }
  static std::size_t unit_of(const Field& field) { return units.find(static_cast<char>(field.mark)); }
  static Bytes bytes_of(const Field& field) {
    return {static_cast<std::int64_t>(field.digits << (10 * unit_of(field)))};
  }
  static char* print(char* out, const Field& field) {
    out = put_number(out, field.digits);
    *out = static_cast<char>(field.mark);
    return out + 1;
  }
  static bool scan(const char*& text, Field& field) {
    if (!take_number(text, field.digits)) return false;
    field.mark = static_cast<unsigned char>(*text++);
    return unit_of(field) != std::string_view::npos && field.digits <= largest >> 4U >> (10 * unit_of(field));
  }
};

// The largest unit of which there are at least so many.
template <std::int64_t Least>
struct SizeOfAtLeast : SizeWithUnit {
  static std::size_t unit_for(Bytes size) {
    std::size_t unit = units.size() - 1;
    while (unit > 0 && size.count < Least << (10 * unit)) --unit;
    return unit;
  }
  static Field encode(Value size) { return in_unit(*size, unit_for(*size)); }
  static Value decode(const Field& field) {
    return {bytes_of(field),
            std::array{Precision::exact, Precision::kb, Precision::mb, Precision::gb}[unit_of(field)]};
  }
};

using ProperSize = SizeOfAtLeast<100>;

// The largest unit that loses nothing.
struct ExactSize : SizeWithUnit {
  static Field encode(Value size) {
    std::size_t unit = units.size() - 1;
    while (unit > 0 && (!*size || (*size).count % (std::int64_t{1} << (10 * unit)) != 0)) --unit;
    return in_unit(*size, unit);
  }
  static Value decode(const Field& field) { return bytes_of(field); }
};

template <unsigned Decimals, std::uint64_t Largest = largest>
struct FixedPoint {
  static constexpr std::uint64_t one = powers_of_ten[Decimals];

  static char* print(char* out, const Field& field) {
    if constexpr (Decimals < 8) {
      if (field.digits < 10 * one) {
        const std::uint64_t digits = (spread_digits(field.digits) | eight_zeros) >> (56 - 8 * Decimals);
        out[0] = static_cast<char>(digits);
        out[1] = static_cast<char>(field.mark);
        store_eight(out + 2, digits >> 8U);
        return out + 2 + Decimals;
      }
    }
    out = put_number(out, field.digits / one);
    *out = static_cast<char>(field.mark);
    return put_digits(out + 1, field.digits % one, Decimals);
  }
  static bool scan(const char*& text, Field& field) {
    if (!take_number(text, field.digits) || field.digits >= Largest / one || (*text != '.' && *text != ','))
      return false;
    field.mark = static_cast<unsigned char>(*text);
    const std::uint64_t decimals = load_eight(text + 1);
    if (leading_digits(decimals) != Decimals) return false;
    field.digits = field.digits * one + gather_digits(decimals, Decimals);
    text += 1 + Decimals;
    return true;
  }
};

// `Step` is the nanoseconds that the last digit counts.
template <unsigned Decimals, std::uint64_t Step, Precision Grain>
struct TimeIn : FixedPoint<Decimals, largest / Step> {
  using Value = Time;
  static Field encode(Value time) {
    return {(static_cast<std::uint64_t>((*time).count()) + Step / 2) / Step, '.'};
  }
  static Value decode(const Field& field) {
    return {Duration{static_cast<std::int64_t>(field.digits * Step)}, Grain};
  }
};
using Seconds7 = TimeIn<7, 100, Precision::ns100>;
using Seconds8 = TimeIn<8, 10, Precision::ns100>;
using Uptime = TimeIn<3, 1'000'000, Precision::ms>;
using CpuSeconds = TimeIn<2, 10'000'000, Precision::ms10>;
using Millis = TimeIn<3, 1000, Precision::us>;
using Millis2 = TimeIn<2, 10'000, Precision::us10>;
using Millis1 = TimeIn<1, 100'000, Precision::us100>;

struct Nanos : Digits<> {
  using Value = Time;
  static Field encode(Value time) { return {static_cast<std::uint64_t>((*time).count())}; }
  static Value decode(const Field& field) { return Duration{static_cast<std::int64_t>(field.digits)}; }
};

template <unsigned Decimals>
struct Decimal : FixedPoint<Decimals> {
  using Value = double;
  static constexpr auto scale = static_cast<double>(FixedPoint<Decimals>::one);
  // As printf does, a tie goes to the even digit.
  static Field encode(Value value) {
    return {value > 0 ? static_cast<std::uint64_t>(std::rint(std::min(value * scale, 5e17))) : 0, '.'};
  }
  static Value decode(const Field& field) { return static_cast<double>(field.digits) / scale; }
};
using Tenths = Decimal<1>;
using Hundredths = Decimal<2>;
using TenThousandths = Decimal<4>;
using Millionths = Decimal<6>;

// A blank that some JDKs write and others do not.
struct Blank {
  using Value = bool;
  static Field encode(Value present) { return {present ? 1U : 0U}; }
  static Value decode(const Field& field) { return field.digits != 0; }
  static char* print(char* out, const Field& field) {
    *out = ' ';
    return out + field.digits;
  }
  static bool scan(const char*& text, Field& field) {
    field = encode(*text == ' ');
    text += field.digits;
    return true;
  }
};

// No text of its own: it keeps a pattern from matching the start of a longer one.
template <char... Next>
struct NotBefore {
  struct Value {};
  static Field encode(Value /*nothing*/) { return {}; }
  static Value decode(const Field& /*field*/) { return {}; }
  static char* print(char* out, const Field& /*field*/) { return out; }
  static bool scan(const char*& text, Field& /*field*/) { return ((*text != Next) && ...); }
};

// No text of its own either.
template <char Next>
struct Before : NotBefore<> {
  static bool scan(const char*& text, Field& /*field*/) { return *text == Next; }
};

template <bool InFull>
struct Hexadecimal {
  using Value = Address;
  static Field encode(Value address) { return {static_cast<std::uint64_t>(address)}; }
  static Value decode(const Field& field) { return static_cast<Value>(field.digits); }
  static char* print(char* out, const Field& field) {
    out[0] = '0';
    out[1] = 'x';
    store_eight(out + 2, hex_digits_of(field.digits >> 32U));
    store_eight(out + 10, hex_digits_of(field.digits));
    char* end = out + 18;
    if (InFull && field.mark == 0) return end;
    if (InFull) return std::copy_n(out + 10, 8, out + 2);
    const auto zeros = static_cast<std::size_t>(std::countl_zero(field.digits | 1U)) / 4;
    std::memmove(out + 2, out + 2 + zeros, 16 - zeros);
    return end - zeros;
  }
  static bool scan(const char*& text, Field& field) {
    if (text[0] != '0' || text[1] != 'x') return false;
    text += 2;
    field.mark = 0;
    if (InFull && take_sixteen(text, field.digits))
      return field.digits + largest <= 2 * largest;  // Solaris maps from the top
    const char* first = text;
    for (field.digits = 0; is_digit(*text) || (*text >= 'a' && *text <= 'f'); ++text) {
      field.digits =
          field.digits << 4U | static_cast<unsigned>(is_digit(*text) ? *text - '0' : *text - 'a' + 10);
    }
    field.mark = text - first == 8 ? 1 : 0;  // from a 32-bit JVM
    return text > first && text - first <= 16 && field.digits <= largest;
  }

 private:
  static bool take_sixteen(const char*& text, std::uint64_t& number) {
    std::uint64_t high = 0;
    if (!take_eight_hex_digits(text, high) || !take_eight_hex_digits(text + 8, number)) return false;
    number |= high << 32U;
    text += 16;
    return true;
  }
};
using Pointer = Hexadecimal<true>;
using Hex = Hexadecimal<false>;

struct DateStamp {
  using Value = ZonedDate;
  static Field encode(const Value& date) {
    return {static_cast<std::uint64_t>(date.instant.time_since_epoch().count()),
            static_cast<std::int32_t>(date.offset.count())};
  }
  static Value decode(const Field& field) {
    return {Date{std::chrono::milliseconds{static_cast<std::int64_t>(field.digits)}},
            std::chrono::minutes{field.mark}};
  }
  static char* print(char* out, const Field& field) { return put_date(out, decode(field)); }
  static bool scan(const char*& text, Field& field) {
    ZonedDate date;
    if (!take_date(text, date)) return false;
    field = encode(date);
    return true;
  }
};

// One of a fixed list, by its index. Where one word begins another, the longer must come first.
template <const auto& Words, class Index = std::size_t>
struct Word {
  using Value = Index;
  static constexpr const auto& choices = Words;

  static Field encode(Value index) { return {static_cast<std::uint64_t>(index)}; }
  static Value decode(const Field& field) { return static_cast<Value>(field.digits); }
  static char* print(char* out, const Field& field) {
    std::memcpy(out, padded[field.digits].data(), room);
    return out + Words[field.digits].size();
  }
  static bool scan(const char*& text, Field& field) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) { return (take<I>(text, field) || ...); }
    (std::make_index_sequence<Words.size()>{});
  }

 private:
  static constexpr std::size_t room = 48;
  static constexpr auto padded = [] {
    std::array<std::array<char, room>, Words.size()> all{};
    for (std::size_t word = 0; word < Words.size(); ++word) {
      for (std::size_t i = 0; i < Words[word].size(); ++i) all[word].at(i) = Words[word][i];
    }
    return all;
  }();

  template <std::size_t I>
  static bool take(const char*& text, Field& field) {
    constexpr std::string_view word = Words[I];
    if (!starts_with<word.size()>(text, word.data())) return false;
    field.digits = I;
    text += word.size();
    return true;
  }
};

struct FreeText {
  using Value = std::string_view;
  static Field encode(Value text) { return {text.size(), 0, text.data()}; }
  static Value decode(const Field& field) { return {field.text, field.digits}; }
  static char* print(char* out, const Field& field) {
    std::memcpy(out, field.text, field.digits);
    return out + field.digits;
  }
  static bool take_up_to(const char* end, const char*& text, Field& field) {
    field = encode({text, end});
    text = end;
    return field.digits > 0;
  }
};

// Up to that character, or to the end of the line.
template <char End>
struct TextUpTo : FreeText {
  static bool scan(const char*& text, Field& field) {
    const char* end = find_any<End, '\n', '\r'>(text);
    return take_up_to(end, text, field);
  }
};
using Rest = TextUpTo<'\n'>;

// Up to the parenthesis that closes the one before it: "System.gc()" has a pair of its own.
struct InParentheses : FreeText {
  static bool scan(const char*& text, Field& field) {
    const char* end = find_any<'(', ')', '\n'>(text);
    for (int depth = 0; *end == '(' || (*end == ')' && depth > 0); end = find_any<'(', ')', '\n'>(end + 1)) {
      depth += *end == '(' ? 1 : -1;
    }
    return take_up_to(end, text, field);
  }
};

}  // namespace field
}  // namespace gcsmith
