#include <rapidjson/document.h>

#include <algorithm>

#include "sim/text.h"
#include "sim/vocabulary.h"
#include "validators/read/stray_lines.h"
#include "validators/read/wrapper.h"

namespace gcsmith {
namespace {

using rapidjson::Value;
// A usual record is parsed without allocating.
using Pool = rapidjson::MemoryPoolAllocator<>;
using Document = rapidjson::GenericDocument<rapidjson::UTF8<>, Pool, Pool>;
constexpr std::size_t first_stack_size = 1024;

// Where a record is found to have its text under another name, that comes before these.
constexpr auto usual_keys = words("log", "MESSAGE", "message", "textPayload", "msg");
constexpr std::size_t deepest = 8;

std::string_view text_of(const Value& value) {
  return value.IsString() ? std::string_view(value.GetString(), value.GetStringLength()) : std::string_view{};
}

const Value* member(const Value& object, std::string_view key) {
  if (!object.IsObject()) return nullptr;
  const auto found = object.FindMember(Value(rapidjson::StringRef(key.data(), key.size())));
  return found == object.MemberEnd() ? nullptr : &found->value;
}

// Of the first of these keys that the object has.
template <class... Keys>
std::string_view text_at(const Value& object, Keys... keys) {
  for (const std::string_view key : words(keys...)) {
    if (const Value* value = member(object, key)) return text_of(*value);
  }
  return {};
}

std::string_view source_of(const Value& record) {
  if (const Value* pod = member(record, "kubernetes")) return text_at(*pod, "docker_id", "pod_name");
  if (const Value* resource = member(record, "resource")) {
    if (const Value* labels = member(*resource, "labels")) return text_at(*labels, "pod_name");
  }
  return text_at(record, "container_id", "CONTAINER_ID", "pod", "pod_name", "kubernetes.pod_name",
                 "resource.labels.pod_name", "logStreamName", "logstreamname", "@logStream", "@logstream");
}

// Whether the record has the earlier stamp. Dates sort as text.
bool is_older(const Value& record, const Value& other) {
  for (const std::string_view key : words("timestamp", "@timestamp", "time")) {
    const Value* const one = member(record, key);
    const Value* const another = member(other, key);
    if (one == nullptr || another == nullptr) continue;
    return one->IsNumber() && another->IsNumber() ? one->GetDouble() < another->GetDouble()
                                                  : text_of(*one) < text_of(*another);
  }
  return false;
}

// Calls `is_record` for each object, and looks no further into one for which it returns true.
template <class Use>
void walk(const Value& value, const Use& is_record, std::size_t depth = 0) {  // NOLINT(misc-no-recursion)
  if (depth == deepest) return;
  if (value.IsArray()) {
    for (const Value& element : value.GetArray()) walk(element, is_record, depth + 1);
  } else if (value.IsObject() && !is_record(value)) {
    for (const auto& each : value.GetObject()) walk(each.value, is_record, depth + 1);
  }
}

// Loki lists each stream's lines as pairs of a stamp and a text. They become records like any other.
void name_pairs_of_loki(Document& document) {
  const Value* const data = member(document, "data");
  const Value* const result = data == nullptr ? nullptr : member(*data, "result");
  if (result == nullptr || !result->IsArray()) return;
  for (Value& stream : document["data"]["result"].GetArray()) {
    const Value* const values = member(stream, "values");
    if (values == nullptr || !values->IsArray()) continue;
    const Value* const labels = member(stream, "stream");
    const std::string_view pod = labels == nullptr ? "" : text_at(*labels, "pod");
    for (Value& pair : stream["values"].GetArray()) {
      if (!pair.IsArray() || pair.Size() < 2) continue;
      Value record(rapidjson::kObjectType);
      record.AddMember("timestamp", pair[0], document.GetAllocator())
          .AddMember("log", pair[1], document.GetAllocator());
      if (!pod.empty())
        record.AddMember("pod", rapidjson::StringRef(pod.data(), pod.size()), document.GetAllocator());
      pair = record;
    }
  }
}

class JsonWrapper final : public Wrapper {
 public:
  // Returns whether the line shows which key has the text.
  bool learn(std::string_view line, bool is_at_start) {
    is_indented_ = trimmed(line).starts_with('"');
    Pool pool(room_.data(), room_.size());
    Document document(&pool, first_stack_size, &pool);
    if (!parse(line, document)) return false;
    const auto take_first = [&](const auto& suits) {
      walk(document, [&](const Value& record) {
        for (const auto& each : record.GetObject()) {
          if (key_.empty() && each.value.IsString() && suits(text_of(each.name), text_of(each.value)))
            key_ = text_of(each.name);
        }
        return !key_.empty();
      });
    };
    take_first([](std::string_view key, std::string_view text) {
      return std::ranges::count(usual_keys, key) > 0 && is_jvm_output(text);
    });
    take_first([](std::string_view /*key*/, std::string_view text) { return is_jvm_output(text); });
    if (is_at_start && !is_indented_)
      take_first(
          [](std::string_view key, std::string_view /*text*/) { return key == "log" || key == "MESSAGE"; });
    return !key_.empty();
  }

  bool unwrap(std::string_view line, std::vector<Content>& contents) override {
    contents.clear();
    Pool pool(room_.data(), room_.size());
    Document document(&pool, first_stack_size, &pool);
    // Where JSON is indented, each line without the text is the wrapper's own.
    if (!parse(line, document)) return is_indented_;
    const Value* before = nullptr;
    int falls = 0;
    int rises = 0;
    const auto gather = [&](std::string_view key) {
      walk(document, [&](const Value& record) {
        const Value* const text = member(record, key);
        if (text == nullptr || !text->IsString()) return false;
        contents.push_back(content_of(record, text_of(*text)));
        falls += static_cast<int>(before != nullptr && is_older(record, *before));
        rises += static_cast<int>(before != nullptr && is_older(*before, record));
        before = &record;
        return true;
      });
    };
    gather(key_);
    for (const std::string_view key : usual_keys) {
      if (contents.empty() && !is_indented_) gather(key);
    }
    // A whole export may be on one line, with its newest record first.
    constexpr int clear_majority = 9;
    if (falls > clear_majority * rises) std::ranges::reverse(contents);
    return is_indented_ || !contents.empty();
  }
  [[nodiscard]] bool is_json() const override { return true; }

 private:
  // Fluentd puts a time and a tag before the record, and an array has commas after its records.
  bool parse(std::string_view line, Document& document) {
    line = trimmed(line);
    // A first record that has lost its head looks like a line of an indented one, and whole ones follow it.
    if (is_indented_ && !line.starts_with("{\"")) {
      if (line.ends_with(',')) line.remove_suffix(1);
      text_.assign("{").append(line).append("}");
    } else {
      const std::size_t start = line.starts_with("[{") ? 0 : line.find('{');
      if (start == std::string_view::npos) return false;
      text_ = line.substr(start);
    }
    constexpr unsigned flags = rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag;
    if (document.ParseInsitu<flags>(text_.data()).HasParseError()) return false;
    name_pairs_of_loki(document);
    return true;
  }

  Content content_of(const Value& record, std::string_view text) {
    const bool has_line_end = text.ends_with('\n');
    keeps_line_ends_ |= has_line_end;
    Content content{text.substr(0, text.size() - (has_line_end ? 1 : 0)), text_at(record, "stream", "source"),
                    source_of(record)};
    if (content.stream != "stdout" && content.stream != "stderr") content.stream = {};
    content.goes_on = !has_line_end && is_a_part(record, content);
    return content;
  }

  // Shippers take the line end off, and pass on what the runtime said. Docker's own file says nothing, but
  // ends each line that is whole, and cuts the others at 16KB.
  [[nodiscard]] bool is_a_part(const Value& record, const Content& content) const {
    constexpr std::size_t docker_part = 16 << 10;
    if (const std::string_view tag = text_at(record, "_p", "logtag"); !tag.empty()) return tag == "P";
    if (text_at(record, "partial_message", "CONTAINER_PARTIAL_MESSAGE") == "true")
      return text_at(record, "partial_last", "CONTAINER_PARTIAL_LAST") != "true";
    return !content.stream.empty() && (keeps_line_ends_ || content.text.size() == docker_part);
  }

  std::string key_, text_;
  std::vector<char> room_ = std::vector<char>(16 * first_stack_size);
  bool is_indented_ = false, keeps_line_ends_ = false;
};

}  // namespace

std::unique_ptr<Wrapper> Wrapper::of_json(std::string_view line, bool is_at_start) {
  if (line.find("\":") == std::string_view::npos || (!is_at_start && !is_jvm_output(line))) return nullptr;
  auto wrapper = std::make_unique<JsonWrapper>();
  return wrapper->learn(line, is_at_start) ? std::move(wrapper) : nullptr;
}

}  // namespace gcsmith
