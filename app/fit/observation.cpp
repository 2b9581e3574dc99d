#include "app/fit/observation.h"

#include <cmath>

#include "sim/promotion.h"

namespace gcsmith {
namespace {

Size young_in(const Collection& pause, Usage PoolChange::*side) {
  const Size young = (pause.pools[Pool::young].*side).used;
  return young ? young : (pause.pools[Pool::survivor].*side).used;
}

void measure_survivors(const Episode& episode, Span& span) {
  const Collection& young = episode.main;
  const Count regions = young.regions.survivor.after;
  if (const Size survivors =
          regions && episode.region ? Size{*episode.region * *regions} : young_in(young, &PoolChange::after))
    span[Gauge::survivors].add(as_double(*survivors));
  Mean age;
  for (std::size_t index = 0; index < oldest_age; ++index)
    age.add(static_cast<double>(index + 1), as_double(*young.tenuring.ages.at(index)));
  if (age) span[Gauge::survivor_age].add(age.value());
}

}  // namespace

void Span::add(const Span& other, double share) {
  collections += other.collections * share;
  old_collections += other.old_collections * share;
  humongous_pauses += other.humongous_pauses * share;
  paused += other.paused * share;
  for (std::size_t index = 0; index < gauge_count; ++index)
    gauges.at(index).add(other.gauges.at(index).value(), other.gauges.at(index).weight * share);
}

void Observation::on(const JvmStart& start) {
  bearings.start = start;
  bearings.region = *start.region_size;
  finder_.on(start);
}

void Observation::on(const Stop& stop) { finder_.on(stop); }

void Observation::on(const Stall& stall) { stalled += seconds(*stall.duration); }

void Observation::on(const ConcurrentWork& work) {
  bearings.is_generational |= work.tag.generation != Generation::unknown;
  if (work.ends && work.kind == PhaseKind::sweep) awaits_floor_ = true;
  finder_.on(work);
}

void Observation::on(const JvmExit& exit) {
  if (exit.at.uptime && origin_) length = std::max(length, application_time(*exit.at.uptime));
}

// The time of a gap is left out.
void Observation::on(const LogBreak& log_break) { resumes_ |= log_break.kind == BreakKind::gap; }

double Observation::application_time(Duration at) {
  return std::max(seconds(at) - origin_.value_or(0) - paused_, open_.from);
}

void Observation::take_bearings(const Episode& episode) {
  const Collection& pause = episode.main;
  Bearings& b = bearings;
  const Bytes capacity = *pause.pools[Pool::heap].after.capacity;
  if (!b.first_capacity) b.first_capacity = capacity;
  b.capacity = std::max(b.capacity, capacity);
  b.most_used = std::max(b.most_used, *pause.pools[Pool::heap].before.used);
  if (const Bytes metaspace = *pause.pools[Pool::metaspace].after.used) {
    b.last_metaspace = metaspace;
    if (!b.first_metaspace) b.first_metaspace = metaspace;
  }
  b.workers = std::max(b.workers, *pause.workers);
  b.max_threshold = std::max(b.max_threshold, *pause.tenuring.max_threshold);
  b.has_parallel_young |= pause.buffered;
  b.is_generational |= pause.tag.generation != Generation::unknown;
  if (const Usage& old = pause.pools[Pool::old].after;
      pause.kind == CollectionKind::initial_mark && *old.capacity)
    b.marking_occupancy.add(ratio(*old.used, *old.capacity));
  if (pause.kind != CollectionKind::young) return;
  if (*pause.cpu.real > Duration{})
    b.parallelism.add(seconds(*pause.cpu.user + *pause.cpu.system) / seconds(*pause.cpu.real),
                      seconds(*pause.cpu.real));
  if (const Size young = pause.pools[Pool::young].after.capacity) b.young_capacity.add(as_double(*young));
  b.largest_young = std::max(b.largest_young, *pause.pools[Pool::young].after.capacity);
  const Size survivor = pause.pools[Pool::survivor].after.capacity;
  if (survivor || pause.tenuring.desired_survivor)
    b.survivor_capacity.add(as_double(survivor ? *survivor : *pause.tenuring.desired_survivor * 2));
}

void Observation::measure(const Episode& episode, Span& span, double now) {
  const Collection& pause = episode.main;
  const double interval = now - span.from;
  const Size before = pause.pools[Pool::heap].before.used;
  const Bytes after = *episode.heap_after();
  const Size young = pause.pools[Pool::young].before.used;
  const bool is_young =
      episode.kind == Episode::Kind::pause && pause.kind == CollectionKind::young && episode.inner == nullptr;
  const auto add_rate = [&](Gauge gauge, Bytes bytes) {
    span[gauge].add(as_double(bytes) / std::max(interval, 1e-4), std::max(interval, 1e-4));
  };
  if (before && last_heap_) {
    const Bytes allocated =
        std::max(young && last_young_ ? *young - *last_young_ : *before - *last_heap_, Bytes{});
    add_rate(Gauge::allocation, allocated);
    const bool found_eden_full =
        pause.cause <= Cause::allocation_failure || pause.cause == Cause::g1_evacuation;
    if (is_young && found_eden_full) bearings.eden.add(as_double(allocated));
  }
  if (is_young && pause.role != Role::mixed && last_heap_) {
    if (const Size promoted = promoted_by(pause, episode.region))
      add_rate(Gauge::promotion, std::max(*promoted, Bytes{}));
    if (!awaits_floor_ && after >= scaled(*last_heap_, 0.9)) add_rate(Gauge::growth, after - *last_heap_);
  }
  if (is_young) measure_survivors(episode, span);
  const RegionCount& humongous = pause.regions.humongous;
  if (humongous.before && last_humongous_)
    add_rate(Gauge::humongous,
             *episode.region * std::max<std::int64_t>(*humongous.before - *last_humongous_, 0));
  last_humongous_ = humongous.after;

  const bool is_whole = episode.kind == Episode::Kind::pause
                            ? !is_young
                            : pause.tag.generation != Generation::young || pause.tag.major;
  if (std::exchange(awaits_floor_, false) || is_whole) {
    span[Gauge::floor].add(as_double(after));
    ++span.old_collections;
  }
  span[Gauge::after].add(as_double(after));
  last_heap_ = after;
  last_young_ = (episode.inner != nullptr ? *episode.inner : pause).pools[Pool::young].after.used;
}

void Observation::close(Span span) {
  constexpr std::size_t most = 4096;
  open_ = {.from = span.to};
  if (closed_++ % stride_ != 0) {
    spans.back().add(span);
    spans.back().to = span.to;
    return;
  }
  if (spans.size() == most) {
    for (std::size_t index = 0; index < most / 2; ++index) {
      const Span second = spans[2 * index + 1];
      spans[index] = spans[2 * index];
      spans[index].add(second);
      spans[index].to = second.to;
    }
    spans.resize(most / 2);
    stride_ *= 2;
  }
  spans.push_back(span);
}

// A log that begins long after the JVM did is taken to begin with its first collection.
void Observation::set_origin(const Episode& episode) {
  constexpr Duration start_up = std::chrono::minutes{2};
  const Collection& pause = episode.main;
  const bool has_uptime = pause.start.uptime || pause.end.uptime || episode.kind != Episode::Kind::pause;
  bearings.is_from_birth = has_uptime && (pause.id ? *pause.id == 0 : *episode.at < start_up);
  origin_ = bearings.is_from_birth ? 0 : seconds(*episode.at);
  if (bearings.is_from_birth) last_heap_ = last_young_ = Bytes{};
}

void Observation::add(const Episode& episode) {
  constexpr std::size_t most_requests = 40;
  const Collection& pause = episode.main;
  if (!episode.at) return;
  const bool frees = episode.heap_after() &&
                     (episode.kind != Episode::Kind::pause || pause.kind <= CollectionKind::full ||
                      pause.kind == CollectionKind::degenerated) &&
                     pause.pools[Pool::heap].before.used;
  if (!origin_) set_origin(episode);
  if (std::exchange(resumes_, false)) {
    origin_ = seconds(*episode.at) - paused_ - open_.from;
    last_heap_ = last_young_ = {};
  }
  const double now = application_time(*episode.at);
  length = std::max(length, now);
  take_bearings(episode);
  if (episode.kind == Episode::Kind::pause) {
    ++pauses;
    paused_ += seconds(*pause.duration);
    open_.paused += seconds(*pause.duration);
  }
  if (pause.kind == CollectionKind::cleanup) awaits_floor_ = true;
  if (pause.cause == Cause::g1_humongous_allocation) ++open_.humongous_pauses;
  const bool is_asked_for = pause.cause == Cause::system_gc || pause.cause == Cause::heap_dump ||
                            pause.cause == Cause::heap_inspection;
  if (Span& all = all_requests[pause.cause]; is_asked_for && (all.collections == 0 || now - all.to > 1e-3)) {
    all = {all.collections == 0 ? now : all.from, now, all.collections + 1};
    if (requests[pause.cause].size() < most_requests) requests[pause.cause].push_back(now);
  }
  if (!frees) return;
  open_.to = now;
  open_.collections = 1;
  measure(episode, open_, now);
  close(open_);
}

void Observation::become_share_of(const Observation& other, double share) {
  bearings = other.bearings;
  length = other.length * share;
  pauses = std::llround(static_cast<double>(other.pauses) * share);
  for (const Span& span : other.spans)
    spans.emplace_back(Span{span.from * share, span.to * share}).add(span, share);
  all_requests = other.all_requests;
  requests = other.requests;
  for (auto& [cause, all] : all_requests)
    all = {all.from * share, all.to * share,
           std::max(all.collections * share, std::min(all.collections, 13.0))};
  for (auto& [cause, times] : requests)
    std::ranges::for_each(times, [share](double& time) { time *= share; });
}

Span Observation::whole() const {
  Span all = {.to = length, .paused = open_.paused};
  for (const Span& span : spans) all.add(span);
  return all;
}

std::vector<Span> Observation::between(const std::vector<double>& edges) const {
  std::vector<Span> bins;
  for (std::size_t index = 1; index < edges.size(); ++index) bins.push_back({edges[index - 1], edges[index]});
  auto bin = bins.begin();
  for (const Span& span : spans) {
    double left = 1;
    for (; bin + 1 != bins.end() && span.to > bin->to; ++bin) {
      const double share =
          std::max(bin->to - std::max(span.from, bin->from), 0.0) / (span.to - span.from + 1e-12);
      bin->add(span, share);
      left -= share;
    }
    bin->add(span, std::max(left, 0.0));
  }
  return bins;
}

void Observations::handle(const LogBreak& log_break) {
  constexpr std::size_t most_runs = 32;
  present_->observation.on(log_break);
  if (log_break.kind != BreakKind::other_jvm) return;
  if (runs_.size() == most_runs)
    runs_.erase(
        std::ranges::min_element(runs_, {}, [](const auto& run) { return run.second.observation.pauses; }));
  present_ = &runs_[*log_break.jvm];
}

const Observations::Run& Observations::longest() const {
  return std::ranges::max_element(runs_, {},
                                  [](const auto& run) { return run.second.observation.whole().collections; })
      ->second;
}

}  // namespace gcsmith
