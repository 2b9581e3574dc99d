#include <fmt/chrono.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "emitters/records/pattern.h"

namespace gcsmith {
namespace {

// Also checks that the text scans back to the same digits.
template <class Kind>
std::string printed(typename Kind::Value value) {
  std::string text(text_padding, '\n');
  const Field field = Kind::encode(value);
  const std::size_t length = static_cast<std::size_t>(Kind::print(text.data(), field) - text.data());
  text[length] = '\n';
  const char* position = text.data();
  Field scanned;
  RC_ASSERT(Kind::scan(position, scanned) && scanned.digits == field.digits &&
            position == text.data() + length);
  return text.substr(0, length);
}

std::int64_t any_magnitude() {
  return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, Count::limit / 128)) >>
         *rc::gen::inRange(0, 52);
}

RC_GTEST_PROP(Fields, PrintAsPrintfDoes, ()) {
  const std::int64_t number = any_magnitude();
  RC_ASSERT(printed<field::Number>(number) == fmt::format("{}", number));
  RC_ASSERT(printed<field::Padded<10>>(number) == fmt::format("{:10}", number));
  RC_ASSERT(printed<field::Pointer>(number) == fmt::format("{:#018x}", number));
  RC_ASSERT(printed<field::Hex>(number) == fmt::format("{:#x}", number));
  RC_ASSERT(printed<field::Seconds7>(Duration{number * 100}) ==
            fmt::format("{}.{:07}", number / 10'000'000, number % 10'000'000));
}

RC_GTEST_PROP(Fields, DatesAreThoseOfTheCalendar, ()) {
  const std::int64_t milliseconds =
      *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(100'000'000'000, 7'000'000'000'000));
  const int minutes = *rc::gen::element(0, 60, 345, -210, -480);
  const std::tm local = fmt::gmtime(milliseconds / 1000 + std::int64_t{minutes} * 60);
  RC_ASSERT(printed<field::DateStamp>(
                {Date{std::chrono::milliseconds{milliseconds}}, std::chrono::minutes{minutes}}) ==
            fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}{}{:02}{:02}", local, milliseconds % 1000,
                        minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60));
}

RC_GTEST_PROP(Fields, TheTrueValueLiesWithinThePrintedDigits, ()) {
  const std::int64_t number = any_magnitude();
  RC_ASSERT(field::ProperSize::decode(field::ProperSize::encode(Bytes{number})).agrees_with(Bytes{number}));
  RC_ASSERT(field::Millis::decode(field::Millis::encode(Duration{number})).agrees_with(Duration{number}));
  RC_ASSERT(!field::Kb::decode(field::Kb::encode(Bytes{number})).agrees_with(Bytes{number + 1024}));
}

TEST(Fields, ImpossibleDatesAreNotRead) {
  for (const std::string_view text :
       {"2025-02-30T00:00:00.000+00:00", "2025-01-01T24:00:00.000+00:00", "2025-01-01T00:00:60.000+00:00"}) {
    ZonedDate date;
    EXPECT_FALSE(from_rfc3339(text, date)) << text;
  }
}

}  // namespace
}  // namespace gcsmith
