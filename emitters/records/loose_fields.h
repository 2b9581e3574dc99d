#pragma once

// Fields whose width, decimals or unit are chosen as they are printed.

#include "emitters/records/fields.h"

namespace gcsmith::field {

// A number under "%W.Df".
struct Figure {
  struct Value {
    double number = 0;
    unsigned decimals = 0, width = 0;

    // How far the true number may lie from this one.
    [[nodiscard]] double rounding() const {
      return decimals > 0 ? 0.5 / static_cast<double>(powers_of_ten[decimals]) : 0;
    }
  };

  static Field encode(const Value& value) {
    const double scaled = value.number * static_cast<double>(powers_of_ten[value.decimals]);
    return {scaled > 0 ? static_cast<std::uint64_t>(std::rint(std::min(scaled, 5e17))) : 0,
            style('.', value.decimals, value.width)};
  }
  static Value decode(const Field& field) {
    return {static_cast<double>(field.digits) / static_cast<double>(powers_of_ten[decimals_of(field)]),
            decimals_of(field), width_of(field)};
  }
  static char* print(char* out, const Field& field) {
    const unsigned decimals = decimals_of(field);
    const unsigned fraction = decimals > 0 ? decimals + 1 : 0;
    const std::uint64_t whole = field.digits / powers_of_ten[decimals];
    unsigned length = 1 + fraction;
    for (std::uint64_t rest = whole; rest >= 10; rest /= 10) ++length;
    std::memset(out, ' ', widest);
    out = put_number(out + (width_of(field) > length ? width_of(field) - length : 0), whole);
    if (decimals == 0) return out;
    *out = static_cast<char>(field.mark);
    return put_digits(out + 1, field.digits % powers_of_ten[decimals], decimals);
  }
  static bool scan(const char*& text, Field& field) {
    const char* const first = text;
    while (*text == ' ' && text - first < widest) ++text;
    const bool is_padded = text > first;
    if (!take_number(text, field.digits) || field.digits > largest) return false;
    const char mark = *text;
    const unsigned decimals = mark == '.' || mark == ',' ? leading_digits(load_eight(text + 1)) : 0;
    if (decimals > 0) {
      if (field.digits > largest / powers_of_ten[decimals]) return false;
      field.digits = field.digits * powers_of_ten[decimals] + gather_digits(load_eight(text + 1), decimals);
      text += 1 + decimals;
    }
    field.mark = style(mark, decimals, is_padded ? static_cast<unsigned>(text - first) : 0);
    return width_of(field) <= widest;
  }

 private:
  static constexpr unsigned widest = 32;

  static std::int32_t style(char mark, unsigned decimals, unsigned width) {
    return static_cast<std::int32_t>(static_cast<unsigned char>(mark) | decimals << 8U | width << 16U);
  }
  static unsigned decimals_of(const Field& field) { return static_cast<unsigned>(field.mark) >> 8U & 0xffU; }
  static unsigned width_of(const Field& field) { return static_cast<unsigned>(field.mark) >> 16U; }
};

inline Figure::Value column(std::int64_t number, unsigned width) {
  return {static_cast<double>(number), 0, width};
}

// A size with one decimal, in the largest unit of which there are at least so many.
template <std::int64_t Least>
struct RoundedSize {
  using Value = Size;

  static Field encode(Value size) {
    const std::size_t unit = SizeOfAtLeast<Least>::unit_for(*size);
    Field field = Tenths::encode(as_double(*size) / static_cast<double>(std::int64_t{1} << (10 * unit)));
    field.mark |= static_cast<std::int32_t>(unit << 8U);
    return field;
  }
  static Value decode(const Field& field) {
    const std::size_t unit = unit_of(field);
    return {
        Bytes{static_cast<std::int64_t>((field.digits << (10 * unit)) / 10)},
        std::array{Precision::exact, Precision::tenth_kb, Precision::tenth_mb, Precision::tenth_gb}[unit]};
  }
  static char* print(char* out, const Field& field) {
    out = Tenths::print(out, field);
    *out = SizeWithUnit::units[unit_of(field)];
    return out + 1;
  }
  static bool scan(const char*& text, Field& field) {
    if (!Tenths::scan(text, field)) return false;
    const std::size_t unit = SizeWithUnit::units.find(*text++);
    if (unit == std::string_view::npos) return false;
    field.mark |= static_cast<std::int32_t>(unit << 8U);
    return field.digits <= largest >> 4U >> (10 * unit);
  }

 private:
  static std::size_t unit_of(const Field& field) { return static_cast<std::size_t>(field.mark) >> 8U; }
};

// An uptime that the digits of another may follow.
struct RunOnUptime : Uptime {
  static bool scan(const char*& text, Field& field) {
    if (!take_number(text, field.digits) || field.digits > 1'000'000'000 || (*text != '.' && *text != ',') ||
        leading_digits(load_eight(text + 1)) < 3) {
      return false;
    }
    field = {field.digits * 1000 + gather_digits(load_eight(text + 1), 3), *text};
    text += 4;
    return true;
  }
};

// Up to those words, which must be on the line.
template <const auto& End>
struct TextBefore : FreeText {
  static bool scan(const char*& text, Field& field) {
    const std::string_view line(text, find_any<'\n'>(text));
    const std::size_t end = line.find(End);
    return end != std::string_view::npos && take_up_to(text + end, text, field);
  }
};

// Blanks, if any.
struct Indent {
  using Value = std::size_t;
  static constexpr std::size_t most = 48;

  static Field encode(Value count) { return {std::min(count, most)}; }
  static Value decode(const Field& field) { return field.digits; }
  static char* print(char* out, const Field& field) {
    std::memset(out, ' ', most);
    return out + field.digits;
  }
  static bool scan(const char*& text, Field& field) {
    for (field.digits = 0; *text == ' ' && field.digits < most; ++text) ++field.digits;
    return true;
  }
};

}  // namespace gcsmith::field
