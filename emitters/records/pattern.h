#pragma once

// A wording, written once: the same pattern prints a record and scans it. A wrong number of fields does not
// compile.

#include <algorithm>
#include <tuple>

#include "emitters/records/fields.h"
#include "emitters/records/loose_scan.h"

namespace gcsmith {

// The JVM thread that wrote a record.
enum class Writer : std::uint8_t { main, vm, background };

struct Record;
using FieldPrint = char* (*)(char* out, const Field& field);

// A pattern, for code that handles records of any kind.
struct Wording {
  std::string_view text;
  char* (*print)(char* out, const Record& record);
  std::span<const FieldPrint> print_field;
};

// One write by one thread of the JVM, with its numbers as they were printed. Before JDK 9 a line is made of
// several.
struct Record {
  static constexpr std::size_t most_fields = 10;

  const Wording* wording = nullptr;
  std::array<Field, most_fields> fields{};
};

// Scanning may look this far past the line feed that ends the text, and printing may write this far past its
// end.
inline constexpr std::size_t text_padding = 256;

template <std::size_t N>
struct Literal {
  consteval Literal(const char (&text)[N]) { std::copy_n(text, N, letters.begin()); }  // NOLINT(*-c-arrays)
  [[nodiscard]] constexpr std::string_view view() const { return {letters.data(), N - 1}; }

  std::array<char, N> letters{};
};

template <Literal Text, class... Kinds>
class Pattern {
  static constexpr std::size_t count = sizeof...(Kinds);
  using Indices = std::make_index_sequence<count>;

  // The text before each field, and after the last.
  static constexpr auto pieces = [] {
    std::array<std::string_view, count + 1> parts{};
    std::string_view rest = Text.view();
    for (std::size_t i = 0; i < count; ++i) {
      parts[i] = rest.substr(0, rest.find("{}"));
      rest = rest.substr(parts[i].size() + 2);
    }
    parts[count] = rest;
    return parts;
  }();
  static_assert(pieces[count].find("{}") == std::string_view::npos, "more {} than fields");
  static_assert(count <= Record::most_fields);

 public:
  using Fields = std::array<Field, count>;

  static Fields encode(const typename Kinds::Value&... values) { return {Kinds::encode(values)...}; }

  // Calls `use` with the value of each field.
  template <class AnyFields, class Use>
  static decltype(auto) decode(const AnyFields& fields, Use&& use) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) { return use(Kinds::decode(fields[I])...); }
    (Indices{});
  }

  template <class AnyFields>
  static char* print(char* out, const AnyFields& fields) {
    [&]<std::size_t... I>(std::index_sequence<I...>) { ((out = Kinds::print(put<I>(out), fields[I])), ...); }
    (Indices{});
    return put<count>(out);
  }

  // Gives the end of the match, or null.
  static const char* scan(const char* text, Fields& fields) {
    const bool matches = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return ((take<I>(text) && Kinds::scan(text, fields[I])) && ...);
    }
    (Indices{});
    return matches && take_last(text) ? text : nullptr;
  }

  static constexpr std::string_view prefix = pieces[0];
  static constexpr std::array<FieldScan, count> loose_scans{scan_field_loosely<Kinds>...};
  static constexpr std::array<FieldPrint, count> field_prints{Kinds::print...};
  static constexpr Wording wording{
      Text.view(), [](char* out, const Record& record) { return print(out, record.fields); }, field_prints};

  static Record record(const Fields& fields) {
    Record made{&wording};
    std::ranges::copy(fields, made.fields.begin());
    return made;
  }

  // Calls `use` with the record's values if it is of this pattern.
  template <class Use>
  static void if_wrote(const Record& record, Use&& use) {
    if (record.wording == &wording) decode(record.fields, use);
  }

 private:
  template <std::size_t I>
  static char* put(char* out) {
    constexpr std::string_view piece = pieces[I];
    std::memcpy(out, piece.data(), piece.size());
    return out + piece.size();
  }

  template <std::size_t I, std::size_t Length = pieces[I].size()>
  static bool take(const char*& text) {
    if (!starts_with<Length>(text, pieces[I].data())) return false;
    text += Length;
    return true;
  }

  // Editors strip the blanks that the JVM leaves at the end of some lines.
  static bool take_last(const char*& text) {
    constexpr std::size_t solid = pieces[count].find_last_not_of(' ') + 1;
    if (!take<count, solid>(text)) return false;
    for (std::size_t blanks = pieces[count].size() - solid; blanks > 0; --blanks, ++text) {
      if (*text != ' ') return is_line_end(text);
    }
    return true;
  }
};

}  // namespace gcsmith
