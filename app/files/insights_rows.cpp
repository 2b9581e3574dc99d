#include "app/files/insights_rows.h"

#include <rapidjson/reader.h>

#include <utility>

#include "app/files/json_row.h"
#include "app/files/rewindable.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): RapidJSON calls them by name
struct RowGatherer : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RowGatherer> {
  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    key.assign(text, length);
    return true;
  }
  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (key == "field") field.assign(text, length);
    if (key == "value") value.assign(text, length);
    return true;
  }
  bool EndObject(rapidjson::SizeType /*members*/) {
    if (field.empty()) return true;
    names.push_back(lower_case(std::exchange(field, {})));
    values.push_back(std::exchange(value, {}));
    return true;
  }
  bool EndArray(rapidjson::SizeType /*elements*/) {
    if (!names.empty()) rows += json_row(std::exchange(names, {}), std::exchange(values, {}));
    return true;
  }

  std::string key, field, value, rows;
  std::vector<std::string> names, values;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

// The service limits a result, so it is converted at once.
class InsightsRows {
 public:
  InsightsRows(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}

  std::size_t read(std::span<char> buffer) {
    if (source_) convert(whole_text(std::exchange(source_, nullptr)));
    const std::size_t count = gatherer_.rows.copy(buffer.data(), buffer.size(), given_);
    given_ += count;
    return count == 0 && is_cut_ ? throw CutShort(name_) : count;
  }

 private:
  std::string whole_text(const ByteSource& source) {
    constexpr std::size_t largest = std::size_t{256} << 20U;
    std::string text;
    std::vector<char> block(std::size_t{64} << 10U);
    try {
      while (const std::size_t count = source(block)) {
        if (text.append(block.data(), count).size() > largest)
          throw InputError("{}: a result of CloudWatch Logs Insights may have at most {}MB", name_,
                           largest >> 20U);
      }
    } catch (const CutShort&) {
      is_cut_ = true;
    }
    return text;
  }

  // A file may hold one result after another.
  void convert(const std::string& text) {
    constexpr unsigned flags = rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag;
    const std::string_view json = without_byte_order_mark(text);
    rapidjson::StringStream stream(json.data());
    while (json.find_first_not_of(" \t\r\n", stream.Tell()) != std::string_view::npos) {
      const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, gatherer_);
      if (!result.IsError()) continue;
      if (json.find(']', result.Offset()) != std::string_view::npos && json.ends_with("}\n"))
        throw InputError("{}: the result of CloudWatch Logs Insights is not valid JSON at byte {}", name_,
                         result.Offset());
      is_cut_ = true;
      return;
    }
  }

  std::string name_;
  ByteSource source_;
  RowGatherer gatherer_;
  std::size_t given_ = 0;
  bool is_cut_ = false;
};

}  // namespace

bool is_insights_result(std::string_view head) {
  constexpr std::size_t enough = 1024;
  std::string solid(head.substr(0, enough));
  std::erase_if(solid, [](char each) { return each == ' ' || each == '\t' || each == '\r' || each == '\n'; });
  return solid.starts_with(R"([[{"field":")") || solid.starts_with(R"([{"field":")") ||
         (solid.starts_with("{\"") && solid.find(R"("results":[[{"field":")") != std::string::npos);
}

ByteSource insights_rows(const std::string& name, ByteSource source) {
  return bytes_of(std::make_shared<InsightsRows>(name, std::move(source)));
}

}  // namespace gcsmith
