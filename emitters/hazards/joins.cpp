// Hazards by which one file holds what were several.

#include "emitters/hazards/hazard.h"

namespace gcsmith {
namespace {

// Puts the other JVM's passages between this one's, in order of date.
template <bool Overlaps>
class OtherJvm final : public Hazard {
 public:
  explicit OtherJvm(HazardSetup given) : Hazard(std::move(given)), others_(setup().other_jvm(Overlaps)) {
    // Without a pause it may have no stamp to be told apart by.
    if (std::ranges::none_of(others_, &Passage::has_pause)) others_.clear();
  }

 private:
  void take(Passage passage) override {
    const bool is_last = passage.has<JvmExit>();
    for (; next_ < others_.size() &&
           (is_last || !Overlaps || *others_[next_].at.epoch_ms <= *passage.at.epoch_ms);
         ++next_) {
      if (!others_[next_].lines.empty()) strike();
      pass(std::move(others_[next_]));
    }
    if (!others_.empty()) passage.jvm = 2;
    pass(std::move(passage));
  }

  std::vector<Passage> others_;
  std::size_t next_ = 0;
};

// The writer does the rotating. This only watches for the start of another file.
class Rotation final : public Rewriting {
 public:
  using Rewriting::Rewriting;

 private:
  bool rewrite(Passage& passage) override {
    return !passage.has<JvmStart>() && std::ranges::any_of(passage.lines, [](const Line& line) {
      return line.text.starts_with("<?xml") || line.text.starts_with("CommandLine flags:");
    });
  }
};

}  // namespace

std::unique_ptr<Hazard> hazard::restart(HazardSetup setup) { return make<OtherJvm<false>>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::merge(HazardSetup setup) { return make<OtherJvm<true>>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::rotation(HazardSetup setup) { return make<Rotation>(std::move(setup)); }

}  // namespace gcsmith
