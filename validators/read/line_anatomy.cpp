#include "validators/read/line_anatomy.h"

#include <fmt/core.h>

namespace gcsmith {

void LineDissector::on_attempt(std::span<const Column> columns) {
  line_.fragments.clear();
  for (Column column : columns) {
    room_.resize(column.width + text_padding);
    const char* const end = print_column(room_.data(), column);
    line_.fragments.push_back({"[{}]", {std::string(room_.c_str() + 1, end - 1)}, name_of(column.decorator)});
  }
  if (!columns.empty()) line_.fragments.back().wording += ' ';
}

void LineDissector::on_record(const Record& record, std::optional<Channel> /*channel*/) {
  Fragment& fragment = line_.fragments.emplace_back(Fragment{std::string(record.wording->text)});
  for (std::size_t index = 0; index < record.wording->print_field.size(); ++index) {
    const Field& field = record.fields.at(index);
    room_.resize((field.text != nullptr ? field.digits : 0) + text_padding);
    fragment.values.emplace_back(room_.data(), record.wording->print_field[index](room_.data(), field));
  }
}

void LineDissector::on_understood(std::int64_t line, std::string_view /*text*/) {
  line_.number = line;
  use_(line_);
  line_.fragments.clear();
}

void LineDissector::on_element(const XmlElement& element) {
  Fragment tag{fmt::format("<{}", element.name)};
  for (const pugi::xml_attribute& attribute : element.node.attributes()) {
    tag.wording += fmt::format(" {}=\"{{}}\"", attribute.name());
    tag.values.emplace_back(attribute.value());
  }
  tag.wording += '>';
  use_({element.line, {std::move(tag)}});
}

}  // namespace gcsmith
