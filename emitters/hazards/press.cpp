#include "emitters/hazards/press.h"

namespace gcsmith {

Press::Press(ByteSink& log, ByteSink* truth, const RunDescription& run)
    : log_(log), counts_lines_(run.hazards.empty()) {
  if (truth != nullptr) truth_.emplace(*truth, run);
}

void Press::renumber(Shown& shown, const std::vector<Line>& lines) const {
  const auto size = std::ssize(lines);
  // A line may have been split, or be gone.
  const auto first = [&](Count number) {
    return lines_ + 1 +
           (std::ranges::find(lines, *number, &Line::number) - lines.begin()) %
               std::max<std::ptrdiff_t>(size, 1);
  };
  const auto last = [&](Count number) {
    const auto found = std::ranges::find(lines.rbegin(), lines.rend(), *number, &Line::number);
    return lines_ + (found == lines.rend() ? size : lines.rend() - found);
  };
  if (!shown.damaged_by.empty()) {
    shown.first_line = lines_ + 1;
    shown.last_line = lines_ + size;
  } else if (shown.first_line) {
    shown.first_line = first(shown.first_line);
    shown.last_line = last(shown.last_line);
  }
  for (ShownCollection& each : shown.collections) each.line = first(each.line);
}

void Press::write_truth(Passage& passage) {
  if (!truth_) return;
  if (exit_) truth_->write(std::get<JvmExit>(exit_->event), exit_->shown);
  exit_.reset();
  if (std::exchange(jvm_, passage.jvm) != passage.jvm)
    truth_->write(LogBreak{BreakKind::other_jvm, jvm_}, {.first_line = lines_ + 1});
  for (PlacedEvent& each : passage.events) {
    renumber(each.shown, passage.lines);
    if (std::holds_alternative<JvmExit>(each.event)) {
      exit_ = std::move(each);
    } else {
      std::visit([&](const auto& event) { truth_->write(event, each.shown); }, each.event);
    }
  }
}

void Press::take(Passage passage) {
  constexpr std::size_t block = std::size_t{128} << 10U;
  write_truth(passage);
  for (const Line& line : passage.lines) {
    text_ += line.text;
    blank_lines_ += line.text == "\n" ? 1 : 0;
  }
  lines_ += std::ssize(passage.lines);
  if (text_.size() >= block) flush();
}

void Press::finish() {
  if (truth_ && exit_)
    truth_->end(std::get<JvmExit>(exit_->event), exit_->shown,
                counts_lines_ ? Count{lines_ - blank_lines_} : Count{});
  flush();
}

void Press::flush() {
  log_.write(text_);
  text_.clear();
  if (truth_) truth_->flush();
}

}  // namespace gcsmith
