#include "emitters/hazards/passage_cutter.h"

namespace gcsmith {

PassageCutter::PassageCutter(const MakeWriter& make_writer, std::string rotating_path, PassageSink& next)
    : rotating_path_(std::move(rotating_path)), next_(next), writer_(make_writer(*this)), placer_(*writer_) {}

void PassageCutter::cut() {
  writer_->text().flush();
  if (!text_.empty() && text_.back() != '\n' && !passage_.has<JvmExit>()) return;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    passage_.lines.push_back({std::string(rest.substr(0, length)), ++lines_});
    rest.remove_prefix(length);
  }
  text_.clear();
  next_.take(std::exchange(passage_, {}));
}

}  // namespace gcsmith
