#include "app/fuzz/excerpt.h"

#include "sim/jdk.h"
#include "validators/validator.h"

namespace gcsmith {
namespace {

void add_jdk_tags(Tags& tags, int jdk) {
  if (jdk == 0) return;
  for (const int release : {7, 8, 11, 17, 21, 25}) {
    if (has_unified_logging(release) == has_unified_logging(jdk))
      tags.push_back(fmt::format("jdk:{}-{}", jdk >= release ? "from" : "before", release));
  }
  tags.push_back(fmt::format("jdk:{}", jdk));
}

void add_decorator_tags(Tags& list, const Recipe& recipe) {
  using enum Decorator;
  if (recipe.dialect() == Dialect::openj9) return;
  const Decorators decorators = recipe.decorators();
  for (const Decorator each :
       {uptime, time, level, tags, utc_time, uptime_millis, uptime_nanos, pid, hostname}) {
    const bool is_usual = each == uptime || each == time || each >= level;
    if (recipe.dialect() == Dialect::legacy && each != uptime && each != time) continue;
    if (decorators[index_of(each)] || is_usual)
      list.push_back(fmt::format("{}:{}", decorators[index_of(each)] ? "with" : "without", name_of(each)));
  }
}

}  // namespace

std::string dialect_name(const Recipe& recipe) {
  return fmt::format("{}-{}", name_of(recipe.dialect()), recipe.value(Axis::collector));
}

Excerpt::Excerpt(const Recipe& recipe) : sample_(std::make_shared<Sample>(recipe)) {
  const std::vector<Passage>& passages = sample_->passages;
  end = passages.size();
  if (passages.front().has<JvmStart>() && !passages.front().has_pause() && !passages.front().lines.empty())
    header_ = 1;
}

Excerpt Excerpt::between(std::size_t from, std::size_t to) const {
  Excerpt part = *this;
  part.first = from;
  part.end = to;
  return part;
}

Excerpt Excerpt::at_most(Bytes size) const {
  const std::span passages(sample_->passages);
  const auto size_of = [&](std::size_t place) {
    return Bytes{static_cast<std::int64_t>(passages[place].size())};
  };
  const std::vector<bool> cycles = in_cycle();
  const std::size_t middle =
      first +
      static_cast<std::size_t>(
          Random(recipe().seed, Purpose::hazards, first).below(static_cast<std::int64_t>(end - first)));
  std::size_t from = middle;
  std::size_t to = middle;
  // It may grow to thrice the size to keep a cycle whole.
  for (Bytes taken; to < end || from > first;) {
    const bool goes_back = from > first && (cycles[from] ? taken < size * 3 : to == end && taken < size);
    const bool goes_on = to < end && taken < (cycles[to] ? size * 3 : size);
    if (!goes_back && !goes_on) break;
    taken += size_of(goes_back ? --from : to++);
  }
  return between(from, to);
}

Excerpt Excerpt::without_header() const {
  Excerpt part = *this;
  part.header_ = 0;
  return part;
}

std::array<std::span<const Passage>, 3> Excerpt::parts() const {
  const std::span all(sample_->passages);
  const bool needs_footer = recipe().dialect() == Dialect::openj9 && end < all.size();
  return {all.first(std::min(header_, first)), all.subspan(first, end - first),
          all.last(needs_footer ? 1 : 0)};
}

std::string Excerpt::text() const {
  std::string text;
  for (const std::span<const Passage> part : parts()) text += text_of(part);
  return text;
}

bool Excerpt::has_gc_output() const {
  return std::ranges::any_of(parts(), [](std::span<const Passage> part) {
    return std::ranges::any_of(part, [](const Passage& passage) { return !passage.lines.empty(); });
  });
}

Acceptable Excerpt::acceptable() const {
  return {expectation_of(parts()[1]), recipe().dialect(),
          sample_->hazard != nullptr && sample_->hazard->damages};
}

bool Excerpt::is_valid() const {
  Validator validator;
  validator.read("log", text());
  validator.finish();
  const Acceptable expected = acceptable();
  const Findings& findings = validator.findings();
  return validator.counts().understood > 0 &&
         (expected.may_refuse ? findings.count(Standing::impossible) + findings.count(Standing::unknown)
                              : findings.problems()) == 0 &&
         static_cast<double>(validator.summary().pause_count) >= expected.exact[0].value_or(0);
}

std::vector<bool> Excerpt::in_cycle() const {
  std::vector<bool> result{false};
  std::int64_t begun = 0;
  bool is_marking = false;
  for (const Passage& passage : sample_->passages) {
    for (const PlacedEvent& each : passage.events) {
      if (const auto* stop = std::get_if<Stop>(&each.event)) {
        is_marking |= std::ranges::any_of(stop->collections, [](const Collection& pause) {
          return pause.kind == CollectionKind::initial_mark || pause.role == Role::concurrent_start;
        });
      }
      const auto* work = std::get_if<ConcurrentWork>(&each.event);
      if (work == nullptr || (work->kind != PhaseKind::cycle && work->kind != PhaseKind::undo_cycle))
        continue;
      begun = std::max<std::int64_t>(begun + (work->ends ? -1 : 1), 0);
      is_marking = false;
    }
    result.push_back(is_marking || begun > 0);
  }
  return result;
}

Tags Excerpt::setting() const {
  const Recipe& its = recipe();
  Tags tags{fmt::format("dialect:{}", name_of(its.dialect())), "collector:" + its.value(Axis::collector)};
  if (sample_->hazard != nullptr) tags.push_back(fmt::format("hazard:{}", sample_->hazard->name));
  if (its.dialect() == Dialect::openj9) tags.push_back("vm:" + its.value(Axis::jdk));
  for (const std::string_view part : its.logging_parts()) tags.push_back(fmt::format("logging:{}", part));
  add_decorator_tags(tags, its);
  add_jdk_tags(tags, its.jdk());
  for (const std::string& flag : its.tuning_flags()) tags.push_back("flag:" + flag);
  const std::vector<bool> cycles = in_cycle();
  if (cycles[end]) tags.emplace_back("log:ends-in-a-cycle");
  if (cycles[first]) tags.emplace_back("log:starts-in-a-cycle");
  if (header_ == 0) tags.emplace_back("log:no-header");
  if (its.heap() >= gibibytes(2)) tags.emplace_back("heap:over-2g");
  if (its.heap() >= gibibytes(2048)) tags.emplace_back("heap:over-2t");
  if (std::ranges::none_of(parts()[1], &Passage::has_pause)) tags.emplace_back("log:no-pause");
  return tags;
}

std::vector<Tags> Excerpt::events() const {
  std::vector<Tags> all;
  for (const Passage& passage : std::span(sample_->passages).subspan(first, end - first))
    std::ranges::move(tags_of(passage), std::back_inserter(all));
  if (all.empty()) all.emplace_back();
  return all;
}

}  // namespace gcsmith
