#include "app/corpus/event_tags.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

void add_named(Tags& tags, std::string_view key, std::string_view name) {
  if (!name.empty()) tags.push_back(std::string(key).append(":").append(name));
}

void add_marks(Tags& tags, const Collection& pause) {
  add_named(tags, pause.nested ? "nested" : "kind", name_of(pause.kind));
  add_named(tags, "cause", name_of(pause.cause));
  add_named(tags, "role", name_of(pause.role));
  add_named(tags, "takeover", name_of(pause.takeover));
  add_named(tags, "generation", name_of(pause.tag.generation));
  const Bytes heap = *pause.pools[Pool::heap].before.used;
  for (const auto& [holds, tag] :
       {std::pair(pause.promotion_failed, "promotion-failed"),
        {pause.evacuation_failed, "evacuation-failed"},
        {pause.pinned, "pinned"},
        {*pause.duration >= 1s, "pause:over-1s"},
        {*pause.duration >= 10ms, "pause:over-10ms"},
        {*pause.duration < 1ms, "pause:under-1ms"},
        {*pause.cpu.real == 0ms, "real-time:zero"},
        {pause.cpu.real && abs(*pause.cpu.real - *pause.duration) > 10ms, "real-time:over-a-tick-off"},
        {heap >= gibibytes(2), "used:over-2g"},
        {heap >= gibibytes(2048), "used:over-2t"},
        {*pause.start.uptime >= 1000s, "uptime:over-1000s"},
        {*pause.start.uptime >= std::chrono::milliseconds{1LL << 31}, "uptime:over-25d"},
        {*pause.id >= 100, "id:over-99"}}) {
    if (holds) tags.emplace_back(tag);
  }
}

}  // namespace

std::string sort_of(const Tags& event) {
  std::string sort;
  for (const std::string& tag : event) {
    const std::size_t colon = tag.find(':');
    if (colon == std::string::npos || tag.starts_with("kind") || tag.starts_with("nested") ||
        tag.starts_with("takeover") || tag.starts_with("role"))
      sort.append("_").append(tag, colon + 1);
  }
  return sort;
}

std::vector<Tags> tags_of(const Passage& passage) {
  std::vector<Tags> all;
  bool is_torn = false;
  for (const auto& [event, shown] : passage.events) {
    if (!shown.damaged_by.empty()) continue;
    if (const auto* stop = std::get_if<Stop>(&event)) {
      for_each_shown(*stop, shown, [&](const Collection& pause, bool /*timed*/) {
        add_marks(pause.nested && !all.empty() ? all.back() : all.emplace_back(), pause);
        if (is_torn) all.back().emplace_back("torn");
      });
      if (shown.safepoint && shown.collections.empty()) all.push_back({"safepoint-without-gc"});
    } else if (const auto* work = std::get_if<ConcurrentWork>(&event); work != nullptr && shown.printed) {
      is_torn |= !shown.first_line;
      add_named(all.emplace_back(), "concurrent", name_of(work->kind));
      add_named(all.back(), "cause", name_of(work->cause));
    } else if (const auto* stall = std::get_if<Stall>(&event); stall != nullptr && shown.first_line) {
      all.push_back({std::string(name_of(stall->kind)) + "-stall"});
    } else if (std::holds_alternative<JvmExit>(event) && shown.first_line) {
      all.push_back({"exit-summary"});
    }
  }
  return all;
}

}  // namespace gcsmith
