#include "validators/read/jvm_clocks.h"

#include <algorithm>
#include <utility>

namespace gcsmith {

void JvmClocks::remember() {
  if (!birth_) return;
  std::erase_if(lives_, [this](const Life& life) { return !has_moved(life.birth, birth_); });
  if (lives_.size() == most_merged) lives_.erase(lives_.begin());
  lives_.push_back({birth_, jvm_});
}

void JvmClocks::restart() {
  remember();
  jvm_ = ++jvms_;
  latest_ = {};
  birth_ = {};
}

JvmClocks::Jump JvmClocks::explain(Duration uptime, Count birth) {
  if (uptime >= std::exchange(doubt_, never)) return Jump::splice;
  const Duration before = std::exchange(latest_, uptime);
  if (!has_moved(birth, birth_)) {
    if ((birth && birth_) || uptime > before / 2) return Jump::splice;
    restart();
    latest_ = uptime;
    doubt_ = before;
    return Jump::restart;
  }
  const auto known =
      std::ranges::find_if(lives_, [&](const Life& life) { return !has_moved(life.birth, birth); });
  const std::int64_t its_jvm = known == lives_.end() ? 0 : known->jvm;
  remember();
  if (its_jvm != 0 && its_jvm != jvm_) {
    jvm_ = its_jvm;
    return Jump::return_to_another;
  }
  // Uptime that leaps while the date goes on is that of an older JVM.
  constexpr std::int64_t leap_ms = 60'000;
  const std::int64_t older_by = *birth_ - *birth;
  const bool has_leapt = older_by > leap_ms && (uptime - before) / std::chrono::milliseconds{1} >= older_by;
  constexpr Duration newly_born = std::chrono::milliseconds{20};
  // A stamp is seldom late just as the date is set, so here a short fall is that of a restart.
  const bool has_gone_on = uptime >= before - std::chrono::milliseconds{1};
  if (has_gone_on && !has_leapt && uptime > newly_born) return Jump::clock_step;
  jvm_ = ++jvms_;
  return its_jvm != 0 || has_leapt ? Jump::return_to_another : Jump::restart;
}

}  // namespace gcsmith
