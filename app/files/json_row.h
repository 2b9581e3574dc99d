#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <span>
#include <string>

namespace gcsmith {

// One line of JSON, with a member for each name that has a value.
inline std::string json_row(std::span<const std::string> names, std::span<const std::string> values) {
  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer(text);
  writer.StartObject();
  for (std::size_t index = 0; index < std::min(names.size(), values.size()); ++index) {
    writer.Key(names[index].c_str());
    writer.String(values[index].data(), static_cast<rapidjson::SizeType>(values[index].size()));
  }
  writer.EndObject();
  return std::string(text.GetString(), text.GetSize()) + '\n';
}

}  // namespace gcsmith
