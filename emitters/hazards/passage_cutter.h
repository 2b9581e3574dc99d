#pragma once

#include <functional>
#include <memory>

#include "emitters/hazards/passage.h"

namespace gcsmith {

// Writes a simulation's log, and hands it on in the shortest passages that hold whole events.
class PassageCutter final : public EventHandler<PassageCutter>, private ByteSink {
 public:
  using MakeWriter = std::function<std::unique_ptr<LogWriter>(ByteSink&)>;

  // With a `rotating_path`, the writer rotates, and one file follows on the other.
  PassageCutter(const MakeWriter& make_writer, std::string rotating_path, PassageSink& next);

  template <class Event>
  void handle(const Event& event) {
    writer_->on(event);
    const Shown& shown = placer_.place(event);
    if constexpr (std::is_same_v<Event, Stop>) {
      passage_.at = event.end;
      is_held_ = false;
    } else if constexpr (requires { event.at; }) {
      passage_.at = event.at;
    }
    if constexpr (!std::is_same_v<Event, Note>) {
      is_held_ |= shown.printed && !shown.first_line;
      passage_.events.push_back({event, shown});
      if (std::is_same_v<Event, JvmExit> ||
          (!is_held_ && (shown.first_line || passage_.events.size() > most_unseen)))
        cut();
    }
    if constexpr (std::is_same_v<Event, JvmExit>) next_.finish();
  }

  [[nodiscard]] TextBuffer& text() const { return writer_->text(); }

 private:
  static constexpr std::size_t most_unseen = 1000;

  void write(std::string_view bytes) override { text_ += bytes; }
  [[nodiscard]] std::string_view rotating_path() const override { return rotating_path_; }
  void cut();

  std::string rotating_path_, text_;
  PassageSink& next_;
  std::unique_ptr<LogWriter> writer_;
  Placer placer_;
  Passage passage_;
  std::int64_t lines_ = 0;
  bool is_held_ = false;  // a concurrent record waits to be printed inside the next stop
};

}  // namespace gcsmith
