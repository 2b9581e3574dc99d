#include "app/files/indented_records.h"

#include <algorithm>
#include <set>
#include <utility>

#include "app/files/rewindable.h"
#include "sim/text.h"
#include "sim/vocabulary.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

class IndentedRecords {
 public:
  IndentedRecords(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}

  std::size_t read(std::span<char> buffer) {
    while (given_ == records_.size()) {
      records_.clear();
      given_ = 0;
      const std::optional<LineSource::Block> block = lines_.next();
      if (!block) return lines_.was_cut_short() || !record_.empty() ? throw CutShort(name_) : 0;
      if (block->end == LineSource::End::too_long || record_.size() > LineSource::longest_line)
        throw InputError("{}: a record is longer than {}MB", name_, LineSource::longest_line >> 20U);
      for (const std::string_view line : split(block->lines, '\n')) take(line);
    }
    const std::size_t count = records_.copy(buffer.data(), buffer.size(), given_);
    given_ += count;
    return count;
  }

 private:
  void take(std::string_view line) {
    const std::string_view text = trimmed(line);
    if (text.empty()) return;
    const std::size_t indent = line.find_first_not_of(" \t");
    if (std::exchange(array_opens_, text.ends_with('[')) && text == "{" && indent_ == npos) indent_ = indent;
    if (record_.empty() && (text != "{" || indent != indent_)) return;
    record_ += text;
    if (indent == indent_ && text.starts_with('}'))
      records_.append(std::exchange(record_, {})).push_back('\n');
  }

  std::string name_;
  ByteSource source_;
  LineSource lines_{source_};
  std::string record_, records_;
  std::size_t given_ = 0, indent_ = npos;
  bool array_opens_ = false;
};

}  // namespace

bool is_indented_with_several_pods(std::string_view head) {
  const std::string_view first = trimmed(head.substr(0, head.find('\n')));
  if (first != "[" && first != "{") return false;
  const std::vector<std::string_view> lines = split(head.substr(0, head.rfind('\n')), '\n');
  // Records that follow each other with no array around them are left as they are.
  if (first == "{" && head.find("\n{") != npos) return false;
  const auto has_several_values = [&](std::string_view key) {
    std::set<std::string_view> values;
    for (const std::string_view line : lines) {
      if (trimmed(line).starts_with(key)) values.insert(trimmed(line.substr(0, line.rfind('"'))));
    }
    return values.size() > 1;
  };
  return std::ranges::any_of(words(R"("pod_name":)", R"("pod":)", R"("logStreamName":)", R"("@logStream":)"),
                             has_several_values);
}

ByteSource indented_records(const std::string& name, ByteSource source) {
  return bytes_of(std::make_shared<IndentedRecords>(name, std::move(source)));
}

}  // namespace gcsmith
