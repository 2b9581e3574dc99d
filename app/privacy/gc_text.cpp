#include "app/privacy/gc_text.h"

#include <fmt/core.h>

#include "app/privacy/jvm_words.h"

namespace gcsmith {
namespace {

constexpr std::string_view left_out = "…";

// The attributes in which OpenJ9 puts words of its own. In any other, only a figure or a date is.
bool is_public(std::string_view attribute, std::string_view value) {
  constexpr auto worded = words("details", "from", "memorySpaceName", "newtype", "oldtype", "quantumType",
                                "reason", "reasonForTermination", "space", "state", "status", "success",
                                "terminationReason", "timerDescription", "to", "type");
  // A warning may quote a path or an address.
  if (std::ranges::count(worded, attribute) > 0)
    return value.find_first_of("/\\@=") == std::string_view::npos;
  if (attribute == "value" || attribute.ends_with("name") || attribute.ends_with("Name")) return false;
  return value == "true" || value == "false" ||
         value.find_first_not_of("0123456789abcdefABCDEFxT.,:+-") == std::string_view::npos;
}

// Those of the record's wording and of its fields that have a type.
void learn_words(WordSet& known, const Record& record) {
  known.learn(record.wording->text);
  std::array<char, text_padding> room{};
  for (std::size_t index = 0; index < record.wording->print_field.size(); ++index) {
    if (const Field& field = record.fields.at(index); field.text == nullptr)
      known.learn({room.data(), record.wording->print_field[index](room.data(), field)});
  }
}

}  // namespace

void GcText::on_attempt(std::span<const Column> columns) {
  columns_.assign(columns.begin(), columns.end());
  records_.clear();
}

void GcText::on_record(const Record& record, std::optional<Channel> /*channel*/) {
  records_.push_back(record);
}

std::size_t GcText::public_length(std::string_view free_text) {
  constexpr std::size_t most_remembered = 4096;
  constexpr std::size_t longest_remembered = 100;
  if (const auto known = public_lengths_.find(free_text); known != public_lengths_.end())
    return known->second;
  const std::size_t length = jvm_text_length(free_text);
  if (public_lengths_.size() < most_remembered && free_text.size() <= longest_remembered)
    public_lengths_.emplace(free_text, length);
  return length;
}

std::string_view GcText::without_private_parts(std::string_view line) {
  line_.clear();
  const char* rest = line.data();
  const char* const end = line.data() + line.size();
  // A line that was joined from two has fields in other text.
  const auto is_ahead = [&](const Field& field) {
    return field.text != nullptr && !std::less{}(field.text, rest) &&
           !std::less{}(end, field.text + field.digits);
  };
  const auto check = [&](const Field& field) {
    if (!is_ahead(field)) return;
    const std::size_t length = public_length(field::FreeText::decode(field));
    if (length == field.digits) return;
    line_.append(rest, field.text + length).append(left_out);
    rest = field.text + field.digits;
  };
  for (const Column& column : columns_) {
    if (column.decorator != Decorator::hostname) {
      check(column.field);
    } else if (is_ahead(column.field) && column.field.text > rest) {
      line_.append(rest, column.field.text - 1);
      rest = std::min(column.field.text + column.width + 1, end);
    }
  }
  for (const Record& record : records_)
    std::ranges::for_each(std::span(record.fields).first(record.wording->print_field.size()), check);
  line_.append(rest, end);
  if (line_.ends_with('\r')) line_.pop_back();
  return line_;
}

void GcText::on_understood(std::int64_t line, std::string_view text) {
  add(line, without_private_parts(text));
}

// Some of it may have been kept as a wording that is new, which no record vouches for.
void GcText::on_mended(std::int64_t line, std::string_view text) {
  WordSet known;
  for (const Record& record : records_) learn_words(known, record);
  const std::string_view checked = without_private_parts(text);
  const std::size_t length = jvm_text_length(checked, known);
  add(line, length == checked.size() ? checked : std::string(checked.substr(0, length)).append(left_out));
}

void GcText::on_element(const XmlElement& element) {
  constexpr std::size_t deepest_indent = 16;
  line_.clear();
  for (pugi::xml_node outer = element.node.parent();
       outer.type() == pugi::node_element && line_.size() < deepest_indent; outer = outer.parent()) {
    if (std::string_view(outer.name()) != "verbosegc") line_ += "  ";
  }
  line_.append("<").append(element.name);
  for (const pugi::xml_attribute& attribute : element.node.attributes()) {
    const std::string_view value = attribute.value();
    line_ +=
        fmt::format(" {}=\"{}\"", attribute.name(), is_public(attribute.name(), value) ? value : left_out);
  }
  std::ranges::replace(line_, '\n', ' ');
  add(element.line, line_.append(element.node.first_child().empty() ? " />" : ">"));
}

void GcText::add(std::int64_t line, std::string_view text) {
  constexpr std::size_t block = std::size_t{64} << 10U;
  if (line > last_line_) {
    if (pending_.size() > block) flush();
    pending_.append(static_cast<std::size_t>(line - std::exchange(last_line_, line) - 1), '\n');
  } else if (line == last_line_ && !pending_.empty()) {
    pending_.pop_back();
  } else {
    return;
  }
  pending_.append(text).push_back('\n');
}

void GcText::flush() {
  out_.write(pending_);
  pending_.clear();
}

}  // namespace gcsmith
