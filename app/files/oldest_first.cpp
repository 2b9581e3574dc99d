#include "app/files/oldest_first.h"

#include <algorithm>
#include <utility>

#include "app/files/rewindable.h"
#include "app/files/spool.h"
#include "sim/text.h"
#include "sim/vocabulary.h"
#include "validators/read/stray_lines.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t block = std::size_t{64} << 10U;

// Dates and counts of milliseconds both sort as text, but for a zone after a shorter fraction.
std::string_view stamp_in(std::string_view line, std::string_view key) {
  const std::size_t at = line.find(key);
  const std::size_t start = at == npos ? npos : line.find_first_not_of(" \"", at + key.size());
  return start == npos ? "" : line.substr(start, line.find_first_not_of("0123456789-T:. ", start) - start);
}

// The JVM's own date or uptime, behind its length, so that an uptime sorts as text.
std::string jvm_stamp_in(std::string_view line) {
  const std::size_t record = find_record(line, 0);
  const std::size_t start = record == npos ? npos : line.find_first_not_of('[', record);
  if (start == npos) return {};
  const std::string_view stamp = line.substr(start, line.find_first_not_of("0123456789-T:.,", start) - start);
  return stamp.empty() ? "" : fmt::format("{:03}{}", stamp.size(), stamp);
}

struct Steps {
  // The records of several sources, or of a clock that was set back, go both ways.
  [[nodiscard]] bool clearly_fall() const { return falls > 9 * rises; }

  int falls = 0, rises = 0;
};

Steps steps_of(std::string_view head, const auto& stamp_of) {
  Steps steps;
  std::string before;
  for (const std::string_view line : split(head.substr(0, head.rfind('\n')), '\n')) {
    const std::string stamp(stamp_of(line));
    if (!stamp.empty() && !before.empty() && stamp != before) ++(stamp < before ? steps.falls : steps.rises);
    if (!stamp.empty()) before = stamp;
  }
  return steps;
}

bool is_newest_first(std::string_view head) {
  for (const std::string_view key : words(R"("timestamp":)", R"("@timestamp":)", R"("time":)")) {
    if (head.find(key) == npos) continue;
    const Steps steps = steps_of(head, [key](std::string_view line) { return stamp_in(line, key); });
    if (steps.falls + steps.rises > 0) return steps.clearly_fall();
  }
  // A single fall may be a restart.
  const Steps steps = steps_of(head, jvm_stamp_in);
  return steps.falls > 1 && steps.clearly_fall();
}

// A JVM's own lines among an application's records are in the order in which they were written.
bool has_own_lines(std::string_view head) {
  return std::ranges::any_of(split(head, '\n'), [](std::string_view line) {
    return line.find("\":") == npos && is_jvm_output(line);
  });
}

class LastLineFirst {
 public:
  LastLineFirst(std::string name, const ByteSource& source) : name_(std::move(name)) {
    copy_ = Spool().copy(name_, [&](std::span<char> buffer) -> std::size_t {
      try {
        const std::size_t count = source(buffer);
        unread_ += count;
        return count;
      } catch (const CutShort&) {
        is_cut_ = true;
        return 0;
      }
    });
  }

  std::size_t read(std::span<char> buffer) {
    while (given_ == lines_.size()) {
      if (unread_ == 0) return is_cut_ ? throw CutShort(name_) : 0;
      step_back();
    }
    const std::size_t count = lines_.copy(buffer.data(), buffer.size(), given_);
    given_ += count;
    return count;
  }

 private:
  void step_back() {
    std::string text(std::min(block, unread_), '\0');
    unread_ -= text.size();
    const ByteSource bytes = copy_(static_cast<std::int64_t>(unread_));
    for (std::span<char> rest = text; !rest.empty();)
      rest = rest.subspan(std::max<std::size_t>(bytes(rest), 1));
    text += std::exchange(line_end_, {});
    std::vector<std::string_view> lines = split(text, '\n');
    if (std::exchange(is_at_end_, false) && lines.size() > 1 && lines.back().empty()) lines.pop_back();
    // A line that is too long is passed on, for the reader to refuse.
    const bool goes_further_back = unread_ > 0 && lines.front().size() <= LineSource::longest_line + block;
    if (goes_further_back) line_end_ = lines.front();
    lines_.clear();
    given_ = 0;
    for (std::size_t index = lines.size(); index > (goes_further_back ? 1 : 0); --index)
      lines_.append(lines[index - 1]).append("\n");
  }

  std::string name_;
  Seekable copy_;
  std::size_t unread_ = 0, given_ = 0;
  std::string lines_, line_end_;
  bool is_cut_ = false, is_at_end_ = true;
};

}  // namespace

Reordered oldest_first(const std::string& name, ByteSource source) {
  const auto stream = std::make_shared<Rewindable>(std::move(source));
  std::vector<char> ignored(block);
  try {
    while (stream->seen().size() < block && stream->read(ignored) > 0) {
    }
  } catch (const CutShort&) {
    ignored.clear();  // it is thrown again after the head
  }
  stream->rewind();
  stream->stop_remembering();
  const std::string_view head = stream->seen();
  const std::string_view first = trimmed(head.substr(0, head.find('\n')));
  const bool is_json = first == "[" || first.starts_with('{') || first.starts_with("[{");
  if (!is_json || !is_newest_first(head) || has_own_lines(head)) return {bytes_of(stream)};
  return {bytes_of(std::make_shared<LastLineFirst>(name, bytes_of(stream))), true};
}

}  // namespace gcsmith
