#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <vector>

#include "emitters/json/event_fields.h"

namespace gcsmith {

// Writes one JSON object to a line. What is absent, false or empty is left out, and so is an object with
// nothing in it.
class JsonLines {
 public:
  explicit JsonLines(ByteSink& sink) : sink_(sink) {}

  void begin_line() {
    writer_.Reset(buffer_);
    writer_.StartObject();
  }
  void end_line();
  void flush();

  template <class T>
  void operator()(std::string_view key, const T& value) {
    if constexpr (std::is_enum_v<T>) {
      (*this)(key, name_of(value));
    } else {
      object(key, [&] { describe(*this, value); });
    }
  }
  template <class T>
  void operator()(std::string_view key, const Measured<T>& value) {
    if (value) keyed(key).Int64(Measured<T>::raw(*value));
  }
  template <class T>
  void operator()(std::string_view key, const std::vector<T>& items) {
    if (!items.empty()) list(key, items);
  }
  // Also if it is empty.
  template <class T>
  void list(std::string_view key, const std::vector<T>& items) {
    keyed(key).StartArray();
    for (const T& item : items) {
      if constexpr (std::is_same_v<T, std::string>) {
        string(item);
      } else {
        writer_.StartObject();
        describe(*this, item);
        writer_.EndObject();
      }
    }
    writer_.EndArray();
  }
  void operator()(std::string_view key, std::string_view text);
  void operator()(std::string_view key, const std::string& text) { (*this)(key, std::string_view(text)); }
  void operator()(std::string_view key, const Moment& moment);
  void operator()(std::string_view key, bool is_so) {
    if (is_so) keyed(key).Bool(true);
  }
  void operator()(std::string_view key, double number) { keyed(key).Double(number); }
  void null(std::string_view key) { keyed(key).Null(); }

  template <class WriteMembers>
  void object(std::string_view key, WriteMembers write_members) {
    unopened_.push_back(key);
    write_members();
    if (unopened_.empty()) {
      writer_.EndObject();
    } else {
      unopened_.pop_back();
    }
  }

 private:
  struct Writer : rapidjson::Writer<rapidjson::StringBuffer> {
    // Our own keys need no escaping, which would take half of the time.
    void plain_key(std::string_view key) {
      Prefix(rapidjson::kStringType);
      char* out = os_->Push(key.size() + 2);
      out[0] = out[key.size() + 1] = '"';
      key.copy(out + 1, key.size());
    }
  };

  Writer& keyed(std::string_view key);
  void string(std::string_view text) {
    writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  ByteSink& sink_;
  rapidjson::StringBuffer buffer_;
  Writer writer_;
  std::vector<std::string_view> unopened_;
};

// One object, whose members `write` gives.
template <class Write>
std::string json_line(Write write) {
  StringSink out;
  JsonLines json(out);
  json.begin_line();
  write(json);
  json.end_line();
  json.flush();
  return std::move(out.text);
}

}  // namespace gcsmith
