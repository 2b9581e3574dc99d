#include "app/files/csv_rows.h"

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "app/files/json_row.h"
#include "app/files/rewindable.h"
#include "sim/text.h"
#include "sim/vocabulary.h"
#include "validators/read/stray_lines.h"

namespace gcsmith {
namespace {

// CSV doubles a quote inside quotes, and Boost expects a backslash before it.
std::string with_backslashes(std::string_view row) {
  std::string escaped;
  bool is_quoted = false;
  for (std::size_t at = 0; at < row.size(); ++at) {
    const bool is_doubled = is_quoted && row.substr(at).starts_with("\"\"");
    if (is_doubled || row[at] == '\\') escaped += '\\';
    if (is_doubled) ++at;
    if (!is_doubled && row[at] == '"') is_quoted = !is_quoted;
    escaped += row[at];
  }
  return escaped;
}

std::vector<std::string> fields_of(std::string_view row, char separator) {
  if (row.ends_with('\r')) row.remove_suffix(1);
  const std::string escaped = with_backslashes(row);
  const boost::tokenizer fields(escaped, boost::escaped_list_separator<char>('\\', separator, '"'));
  return {fields.begin(), fields.end()};
}

std::vector<std::string> names_of_columns(std::string_view row, char separator) {
  std::vector<std::string> names = fields_of(row, separator);
  for (std::string& name : names) name = lower_case(name);
  return names;
}

class CsvRows {
 public:
  CsvRows(std::string name, ByteSource source, char separator)
      : name_(std::move(name)), source_(std::move(source)), separator_(separator) {}

  std::size_t read(std::span<char> buffer) {
    while (given_ == json_.size()) {
      json_.clear();
      given_ = 0;
      if (!convert_block()) return lines_.was_cut_short() || !row_.empty() ? throw CutShort(name_) : 0;
    }
    const std::size_t count = json_.copy(buffer.data(), buffer.size(), given_);
    given_ += count;
    return count;
  }

 private:
  bool convert_block() {
    const std::optional<LineSource::Block> block = lines_.next();
    if (!block) return false;
    if (block->end == LineSource::End::too_long || row_.size() > LineSource::longest_line)
      throw InputError("{}: a row is longer than {}MB", name_, LineSource::longest_line >> 20U);
    for (const std::string_view line : split(block->lines.substr(0, block->lines.size() - 1), '\n')) {
      row_ += line;
      if (std::ranges::count(line, '"') % 2 != 0) is_quoted_ = !is_quoted_;
      if (is_quoted_) {
        row_ += '\n';
      } else {
        convert_row(std::exchange(row_, {}));
      }
    }
    return true;
  }

  void convert_row(std::string_view row) {
    ++rows_;
    if (rows_ == 1) names_ = names_of_columns(row, separator_);
    const std::vector<std::string> fields =
        rows_ == 1 ? std::vector<std::string>{} : fields_of(row, separator_);
    if (fields.size() > names_.size())
      throw InputError(
          "{}: row {} of the table has more fields than there are columns; export it with quotes", name_,
          rows_);
    json_ += json_row(names_, fields);
  }

  std::string name_;
  ByteSource source_;
  LineSource lines_{source_};
  char separator_;
  std::vector<std::string> names_;
  std::string row_, json_;
  std::size_t given_ = 0, rows_ = 0;
  bool is_quoted_ = false;
};

}  // namespace

std::optional<char> csv_separator(std::string_view head) {
  const std::string_view first = head.substr(0, head.find('\n'));
  if (first.size() == head.size() || first.find_first_of("{[<") != std::string_view::npos ||
      is_jvm_output(first))
    return std::nullopt;
  const auto is_telling = [](std::string_view name) {
    return std::ranges::count(words("message", "@message", "textpayload", "log", "_raw", "timestamp",
                                    "@timestamp", "time", "_time", "date"),
                              name) > 0;
  };
  std::optional<char> best;
  std::size_t most_columns = 0;
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<std::string> names = names_of_columns(first, separator);
    const bool is_table = names.size() > 1 ? std::ranges::any_of(names, is_telling)
                                           : names.size() == 1 && names.front().ends_with("message") &&
                                                 is_telling(names.front());
    if (!is_table || names.size() <= most_columns) continue;
    best = separator;
    most_columns = names.size();
  }
  return best;
}

ByteSource csv_rows(const std::string& name, ByteSource source, char separator) {
  return bytes_of(std::make_shared<CsvRows>(name, std::move(source), separator));
}

}  // namespace gcsmith
