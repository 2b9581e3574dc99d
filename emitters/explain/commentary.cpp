#include "emitters/explain/commentary.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/diagnosis/pause_signs.h"
#include "sim/promotion.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

class Commentator {
 public:
  Commentator(const Episode& episode, const Phrasebook& words)
      : episode_(episode), main_(episode.main), words_(words) {}

  Comment write() {
    comment_.kind = kind_of(episode_);
    for (const Reason& reason : episode_.reasons)
      add("rule." + std::string(name_of(reason.rule)), reason.figures,
          reason.rule == Rule::eden_full || reason.rule == Rule::collection_set);
    remark_on_sizes();
    remark_on_failures();
    remark_on_ages();
    remark_on_cpu();
    comment_.headline = headline();
    return std::move(comment_);
  }

 private:
  void add(const std::string& key, const Quantities& figures, bool is_routine) {
    comment_.remarks.push_back({key, words_.say(key, figures), is_routine});
  }

  [[nodiscard]] Size promoted() const {
    const bool tells =
        main_.kind == CollectionKind::young && episode_.inner == nullptr && main_.role != Role::mixed;
    return tells ? promoted_by(main_, episode_.region) : Size{};
  }

  [[nodiscard]] std::string headline() const {
    std::vector<std::string> parts;
    if (episode_.at) parts.push_back(words_.say("brief.at", {*episode_.at}));
    if (main_.duration)
      parts.push_back(words_.say(episode_.kind == Episode::Kind::pause ? "brief.pause" : "brief.took",
                                 {*main_.duration}));
    const Size before = main_.pools[Pool::heap].before.used;
    if (before && episode_.heap_after())
      parts.push_back(words_.say("brief.heap", {*before, *episode_.heap_after()}));
    if (*promoted() > Bytes{}) parts.push_back(words_.say("brief.promoted", {*promoted()}));
    return fmt::format("{}{}{}{}", words_.say(comment_.kind),
                       main_.id ? fmt::format(" GC({})", *main_.id) : "", words_.colon(),
                       fmt::join(parts, words_.comma()));
  }

  void remark_on_sizes() {
    const PoolChange& sizes = main_.pools[main_.pools[Pool::heap].before.used ? Pool::heap : Pool::old];
    const Bytes before = *sizes.before.used;
    const Size after = episode_.heap_after() ? episode_.heap_after() : sizes.after.used;
    if (after && before > *after)
      add("note.freed", {before - *after, Share{1 - ratio(*after, before)}}, true);
    if (*promoted() > Bytes{}) add("note.promoted", {*promoted()}, true);
    const Collection& last = episode_.inner != nullptr ? *episode_.inner : main_;
    if (const Bytes young = *last.pools[Pool::young].after.used;
        last.kind == CollectionKind::full && young && has_filled_old(last))
      add("note.young_not_empty", {young}, false);
    if (!last.live || episode_.before == nullptr) return;
    const HeapMap& map = *episode_.before;
    const Bytes young =
        map.regions.size ? map.regions.size * map.regions.eden + map.regions.in_survivor : map.young_used();
    const Bytes examined = last.kind == CollectionKind::full ? before : young;
    if (last.kind > CollectionKind::full || last.role == Role::mixed) {
      if (*last.live && last.kind != CollectionKind::young) add("note.marked", {*last.live}, false);
    } else if (examined >= *last.live && !last.declined) {
      add("note.live", {examined, *last.live, examined - *last.live}, last.kind == CollectionKind::young);
    }
  }

  void remark_on_failures() {
    if (main_.promotion_failed) add("note.promotion_failed", {}, false);
    if (main_.evacuation_failed) add("note.evacuation_failed", {}, false);
    if ((episode_.inner != nullptr ? *episode_.inner : main_).takeover == Takeover::failure)
      add("note.takeover", {}, false);
  }

  void remark_on_ages() {
    const Tenuring& tenuring = main_.tenuring;
    // G1 takes its threshold from the ages of the pause before.
    if (!tenuring.desired_survivor || main_.role != Role::unknown || main_.cause == Cause::g1_evacuation)
      return;
    Bytes sum;
    for (std::size_t age = 1; age <= oldest_age; ++age) {
      sum += *tenuring.ages.at(age - 1);
      if (sum <= *tenuring.desired_survivor) continue;
      if (std::cmp_equal(age, *tenuring.threshold))
        add(age == 1 ? "note.threshold_one" : "note.threshold",
            {*tenuring.threshold, sum, *tenuring.desired_survivor}, false);
      return;
    }
    if (sum && tenuring.threshold == tenuring.max_threshold)
      add("note.threshold_stays", {sum, *tenuring.desired_survivor, *tenuring.threshold}, true);
  }

  void remark_on_cpu() {
    const Pause pause{main_, episode_.inner != nullptr ? *episode_.inner : main_};
    const Time real = accounted_time(pause);
    if (!real) return;
    const Duration used = cpu_time(pause);
    if (was_starved(pause)) {
      add("note.cpu_starved", {*real, used}, false);
    } else if (was_mostly_in_the_kernel(pause)) {
      add("note.cpu_kernel", {*main_.cpu.system}, false);
    } else if (*real < 20ms) {
      add("note.cpu_short", {}, true);
    } else {
      // The clocks tick, and count the JVM's other threads too.
      const std::int64_t busy = std::lround(seconds(used) / seconds(*real));
      const std::int64_t threads = main_.workers ? std::min(busy, *main_.workers) : busy;
      add(threads > 1 ? "note.cpu_parallel" : "note.cpu_serial", {threads}, true);
    }
  }

  const Episode& episode_;
  const Collection& main_;
  const Phrasebook& words_;
  Comment comment_;
};

}  // namespace

std::string kind_of(const Episode& episode) {
  constexpr auto others = words("", "cycle", "freed", "stall");
  const bool turned_full = episode.inner != nullptr && episode.inner->kind == CollectionKind::full &&
                           episode.main.kind == CollectionKind::young;
  return std::string("kind.").append(episode.kind != Episode::Kind::pause ? others.at(index_of(episode.kind))
                                     : turned_full                        ? "turned_full"
                                     : episode.main.role == Role::mixed   ? "mixed"
                                                                          : name_of(episode.main.kind));
}

Comment comment_on(const Episode& episode, const Phrasebook& words) {
  return Commentator(episode, words).write();
}

}  // namespace gcsmith
