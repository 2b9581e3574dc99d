// Hazards by which lines are lost.

#include <fmt/format.h>

#include <deque>

#include "emitters/hazards/hazard.h"
#include "emitters/unified/patterns.h"

namespace gcsmith {
namespace {

// Gives the line that holds that byte of the passage, and makes `offset` count from its start.
std::vector<Line>::iterator line_at(Passage& passage, std::size_t& offset) {
  auto line = passage.lines.begin();
  for (; offset >= line->text.size(); ++line) offset -= line->text.size();
  return line;
}

class CutHead final : public EarlyHazard {
 public:
  using EarlyHazard::EarlyHazard;

 private:
  void strike_at(std::vector<Passage>& passages, std::size_t place) override {
    for (std::size_t index = 0; index < place; ++index) passages[index].destroy(name());
    Passage& cut = passages[place];
    std::size_t offset = below(cut.size());
    const auto line = line_at(cut, offset);
    line->text.erase(0, offset);
    cut.lines.erase(cut.lines.begin(), line);
    cut.damage(name());
  }
};

// The JVM writes on at its old offset in the emptied file.
class NulRun final : public EarlyHazard {
 public:
  using EarlyHazard::EarlyHazard;

 private:
  void strike_at(std::vector<Passage>& passages, std::size_t place) override {
    std::size_t lost = 0;
    for (std::size_t index = 0; index < place; ++index) {
      lost += passages[index].size();
      passages[index].destroy(name());
    }
    passages[place].lines.front().text.insert(0, lost, '\0');
  }
};

class AsyncDrop final : public EarlyHazard {
 public:
  using EarlyHazard::EarlyHazard;

 private:
  static constexpr std::string_view level = "warning";

  // Where the nth column begins.
  static std::size_t column_start(std::string_view text, std::size_t column) {
    std::size_t at = 0;
    for (; column > 0; --column) at = text.find(']', at) + 1;
    return at;
  }
  [[nodiscard]] std::size_t columns_before(Decorator decorator) const {
    return (log().decorators << (decorator_count - index_of(decorator))).count();
  }

  [[nodiscard]] std::string notice(std::string_view next_line, std::size_t dropped) const {
    std::string text(next_line.substr(0, column_start(next_line, columns_before(Decorator::level))));
    if (log().has(Decorator::level)) text += fmt::format("[{}]", level);
    if (log().has(Decorator::tags)) {
      const std::size_t tags = column_start(next_line, columns_before(Decorator::tags));
      text += fmt::format("[{:{}}]", "", next_line.find(']', tags) - tags - 1);
    }
    std::array<char, text_padding> message{};
    using Dropped = decltype(unified::messages_dropped);
    char* const end = Dropped::print(message.data(), Dropped::encode(static_cast<std::int64_t>(dropped)));
    return text.append(text.empty() ? "" : " ").append(message.data(), end).append("\n");
  }

  void strike_at(std::vector<Passage>& passages, std::size_t place) override {
    const std::size_t end = std::min(place + 1 + below(4), passages.size() - 1);
    const std::string last_line = passages[place].lines.back().text;
    std::size_t dropped = 0;
    for (std::size_t index = place; index < end; ++index) {
      dropped += passages[index].lines.size();
      passages[index].destroy(name());
    }
    for (std::size_t index = end; index < passages.size(); ++index) rewrite_later(passages[index]);
    passages[end - 1].lines.push_back({notice(last_line, dropped)});
  }

  // The column of the level stays as wide as the notice made it.
  void rewrite_later(Passage& passage) override {
    if (!log().has(Decorator::level)) return;
    for (Line& line : passage.lines) {
      if (!line.text.starts_with('[')) continue;
      const std::size_t start = column_start(line.text, columns_before(Decorator::level));
      const std::size_t end = line.text.find(']', start);
      if (end - start - 1 < level.size()) line.text.insert(end, level.size() - (end - start - 1), ' ');
    }
  }
};

class CutTail final : public Hazard {
 public:
  using Hazard::Hazard;

 private:
  void take(Passage passage) override {
    constexpr std::size_t most_held = 30;
    held_.push_back(std::move(passage));
    if (held_.size() <= most_held) return;
    pass(std::move(held_.front()));
    held_.pop_front();
  }

  void finish() override {
    const std::size_t earliest = held_.size() / 2;
    auto cut = held_.begin() + static_cast<std::ptrdiff_t>(earliest + below(held_.size() - earliest));
    while (cut != held_.begin() && cut->lines.empty()) --cut;
    if (cut != held_.begin()) {
      std::size_t offset = below(cut->size());
      const auto line = line_at(*cut, offset);
      line->text.resize(offset + 1);
      cut->lines.erase(line + 1, cut->lines.end());
      cut->damage(name());
      std::for_each(cut + 1, held_.end(), [this](Passage& later) { later.destroy(name()); });
      strike();
    }
    for (Passage& passage : held_) pass(std::move(passage));
    Hazard::finish();
  }

  std::deque<Passage> held_;
};

}  // namespace

std::unique_ptr<Hazard> hazard::cut_head(HazardSetup setup) { return make<CutHead>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::cut_tail(HazardSetup setup) { return make<CutTail>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::nul_run(HazardSetup setup) { return make<NulRun>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::async_drop(HazardSetup setup) { return make<AsyncDrop>(std::move(setup)); }

}  // namespace gcsmith
