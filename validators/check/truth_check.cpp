#include "validators/check/truth_check.h"

#include <fmt/format.h>

#include "emitters/json/event_fields.h"
#include "emitters/records/dates.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

// With so many events of one kind waiting, the log plainly lacks them.
constexpr std::size_t most_waiting = 10'000;

// Visits a value read from the log beside the true one. What the log does not show is not compared.
class Comparison {
 public:
  Comparison(Findings& findings, std::int64_t line, const std::string& truth_name, std::int64_t truth_line)
      : findings_(findings), line_(line), truth_name_(truth_name), truth_line_(truth_line) {}

  template <class T>
  void operator()(std::string_view key, const T& found, const T& truth) {
    if constexpr (std::is_enum_v<T>) {
      if (!name_of(found).empty())
        check(found == truth, key, [&] { return std::pair(name_of(found), name_of(truth)); });
    } else {
      path_.push_back(key);
      describe(*this, found, truth);
      path_.pop_back();
    }
  }
  template <class T>
  void operator()(std::string_view key, const Measured<T>& found, const Measured<T>& truth) {
    if (!found) return;
    check(truth && found.agrees_with(truth), key,
          [&] { return std::pair(shown_as(*found), truth ? shown_as(*truth) : "nothing"); });
  }
  template <class T>
  void operator()(std::string_view key, const std::vector<T>& found, const std::vector<T>& truth) {
    if (found.empty()) return;
    check(found.size() == truth.size(), key, [&] { return std::pair(found.size(), truth.size()); });
    for (std::size_t i = 0; i < std::min(found.size(), truth.size()); ++i) (*this)(key, found[i], truth[i]);
  }
  void operator()(std::string_view key, const Moment& found, const Moment& truth) {
    path_.push_back(key);
    (*this)("uptime_ns", found.uptime, truth.uptime);
    if (found.epoch_ms && found.zone == unknown_zone) {
      const ZonedDate local{truth.date().instant + truth.zone};
      check(found.date().instant == local.instant, "local_date",
            [&] { return std::pair(rfc3339({found.date().instant}), rfc3339(local)); });
    } else if (found.epoch_ms) {
      // A log may give the date in UTC, whatever the zone.
      const bool same =
          found.epoch_ms == truth.epoch_ms && (found.zone == truth.zone || found.zone.count() == 0);
      check(same, "date", [&] { return std::pair(rfc3339(found.date()), rfc3339(truth.date())); });
    }
    path_.pop_back();
  }
  void operator()(std::string_view key, bool found, bool truth) {
    if (found) check(truth, key, [] { return std::pair(true, false); });
  }
  void operator()(std::string_view key, double found, double truth) {
    check(found == truth, key, [&] { return std::pair(found, truth); });
  }
  void operator()(std::string_view key, const std::string& found, const std::string& truth) {
    check(found == truth, key, [&] { return std::pair(found, truth); });
  }

  [[nodiscard]] std::int64_t count() const { return count_; }

 private:
  template <class Values>
  void check(bool agrees, std::string_view key, Values values) {
    ++count_;
    if (agrees) return;
    const auto both = values();
    findings_.add(line_, "truth", "{}{}{}: the log has {}, but {}:{} has {}", fmt::join(path_, "."),
                  path_.empty() ? "" : ".", key, both.first, truth_name_, truth_line_, both.second);
  }

  Findings& findings_;
  std::int64_t line_;
  const std::string& truth_name_;
  std::int64_t truth_line_;
  std::vector<std::string_view> path_;
  std::int64_t count_ = 0;
};

constexpr auto all_fields = [](Comparison& visit, const auto& found, const auto& truth) {
  describe(visit, found, truth);
};

}  // namespace

TruthCheck::TruthCheck(EventFile& truth, Findings& findings, std::function<std::int64_t()> line_being_read)
    : truth_(truth), findings_(findings), line_being_read_(std::move(line_being_read)) {
  if (!truth.is_truth())
    throw InputError(
        "{}:1: these events were read from a log; --truth takes the file that `run --truth` wrote",
        truth.name());
  if (truth.has_hazards())
    findings.expect_damage([this](std::int64_t line) { return queues_at(line) == nullptr && !lost_track_; });
}

bool TruthCheck::read_more() {
  if (has_ended_) return false;
  std::optional<StoredEvent> stored = truth_.next();
  if (!stored)
    throw InputError("{}:{}: the truth file is cut short: it has no jvm_exit", truth_.name(), truth_.line());
  const Shown& shown = stored->shown;
  has_ended_ = stored->is_last;
  expected_lines_ = stored->lines_in_log;
  if (const auto* turn = std::get_if<LogBreak>(&stored->event)) {
    filling_ = &by_jvm_[*turn->jvm];
    stretches_[*shown.first_line] = filling_;
  }
  placed_up_to_ = std::max(placed_up_to_, *shown.first_line);
  if (!shown.damaged_by.empty()) {
    stretches_[*shown.first_line] = nullptr;
    stretches_[*shown.last_line + 1] = filling_;
  }
  if (!shown.damaged_by.empty() || !shown.destroyed_by.empty()) {
    if (auto* start = std::get_if<JvmStart>(&stored->event)) filling_->lost_start = {*start, truth_.line()};
    if (const auto* stop = std::get_if<Stop>(&stored->event)) {
      for (const Collection& collection : stop->collections) filling_->lost_ids.insert(*collection.id);
    }
    return true;
  }
  const auto add = [&]<class Event>(Queue<Event>& queue, bool is_expected) {
    if (auto* event = std::get_if<Event>(&stored->event); event != nullptr && is_expected) {
      queue.push_back(
          {std::move(*event), truth_.line(), *shown.first_line, false, *shown.first_line, *shown.last_line});
    }
  };
  add(filling_->starts, true);
  add(filling_->works, shown.printed);
  add(filling_->stalls, static_cast<bool>(shown.first_line));
  add(filling_->samples, static_cast<bool>(shown.first_line));
  add(filling_->requests, static_cast<bool>(shown.first_line));
  add(filling_->exits, true);
  if (auto* stop = std::get_if<Stop>(&stored->event)) expect(*stop, shown);
  return true;
}

// Those of the JVM that wrote the line, or null if a hazard has damaged the event there.
TruthCheck::Queues* TruthCheck::queues_at(std::int64_t line) {
  while (truth_.has_hazards() && placed_up_to_ <= line && read_more()) {
  }
  return lost_track_ ? nullptr : std::prev(stretches_.upper_bound(line))->second;
}

void TruthCheck::expect(Stop& stop, const Shown& shown) {
  if (shown.regrouping != Regrouping::none) stop = regrouped(stop, shown.regrouping);
  for (const ShownCollection& each : shown.collections) {
    const auto index = static_cast<std::size_t>(*each.index);
    if (index >= stop.collections.size())
      throw InputError("{}:{}: `shown` names a collection that is not there", truth_.name(), truth_.line());
    filling_->collections.push_back({std::move(stop.collections[index]), truth_.line(), *each.line,
                                     each.timed, *shown.first_line, *shown.last_line});
  }
  stop.collections.clear();
  if (shown.safepoint)
    filling_->safepoints.push_back(
        {std::move(stop), truth_.line(), *shown.last_line, false, *shown.first_line, *shown.last_line});
}

template <class Event>
const TruthCheck::Expected<Event>* TruthCheck::front(Queue<Event>& queue) {
  while (queue.empty() && filling_->size() < most_waiting && read_more()) {
  }
  return queue.empty() ? nullptr : &queue.front();
}

// Among several JVMs a reader may hold one's stop back, so the line tells which is meant, and not the order.
template <class Event>
bool TruthCheck::bring_forward(Queue<Event>& queue, std::int64_t line) const {
  if (!truth_.has_hazards()) return false;
  const auto there = std::ranges::find_if(queue, [line](const Expected<Event>& each) {
    return each.first_line <= line && line <= each.last_line;
  });
  if (there == queue.end()) return false;
  if (by_jvm_.size() > 1) std::rotate(queue.begin(), there, there + 1);
  return by_jvm_.size() > 1 || there == queue.begin();
}

// The time that the application ran is printed alike before a stop and at the exit. Where the log is cut
// after it, or another JVM's follows, no reader can tell which it is.
void TruthCheck::compare_running(std::int64_t line, Time found, Time truth, std::int64_t truth_line) {
  Comparison comparison(findings_, line, truth_.name(), truth_line);
  comparison("running_ns", found, truth);
  values_compared_ += comparison.count();
}

template <class Event, class Describe>
void TruthCheck::compare(Queue<Event> Queues::*kind, const Event& found, std::string_view what,
                         Describe describe_both, std::int64_t line) {
  Queues* const queues = queues_at(std::max(found.line, line));
  if (queues == nullptr) return;
  Queue<Event>& queue = queues->*kind;
  const Expected<Event>* expected = front(queue);
  if (expected == nullptr) {
    findings_.add(found.line, "truth", "the log has a {} here, but {} has no more", what, truth_.name());
    lost_track_ = true;
    return;
  }
  Comparison comparison(findings_, found.line, truth_.name(), expected->truth_line);
  describe_both(comparison, found, expected->event);
  values_compared_ += comparison.count();
  queue.pop_front();
}

void TruthCheck::compare_collection(const Collection& found) {
  Queues* const queues = queues_at(found.line);
  // Without the pause that began a cycle, the CPU times of its phases look like those of a pause.
  // The cycle has the id of that pause, or in later G1s the next.
  if (queues != nullptr && !bring_forward(queues->collections, found.line) && found.id && !found.duration &&
      (queues->lost_ids.contains(*found.id) || queues->lost_ids.contains(*found.id - 1)))
    return;
  if (const auto* expected = queues == nullptr ? nullptr : front(queues->collections)) {
    if (found.id && found.id != expected->event.id) {
      findings_.add(found.line, "truth", "the log has GC({}), but {}:{} has GC({}) next", *found.id,
                    truth_.name(), expected->truth_line, *expected->event.id);
      lost_track_ = true;
    } else if (expected->timed && !found.duration) {
      findings_.add(found.line, "truth", "the log has no duration, but {}:{} has {}", truth_.name(),
                    expected->truth_line, shown_as(*expected->event.duration));
    }
  }
  compare(&Queues::collections, found, "collection", all_fields);
}

void TruthCheck::on(const JvmStart& start) {
  JvmStart found = start;
  if (Queues* const queues = queues_at(start.line); queues != nullptr && queues->lost_start) {
    queues->starts.push_front(*queues->lost_start);
    found.at = {};
  }
  compare(&Queues::starts, found, "start of a JVM", all_fields);
}

void TruthCheck::on(const Stop& stop) {
  for (const Collection& collection : stop.collections) compare_collection(collection);
  if (!stop.total && !stop.running) return;
  // What a hazard left of a pause may have waited for the line of a later stop.
  const std::int64_t line = stop.total && queues_at(stop.line) == nullptr ? line_being_read_() : 0;
  if (Queues* const queues = queues_at(std::max(stop.line, line));
      queues != nullptr && !bring_forward(queues->safepoints, std::max(stop.line, line)) && !stop.total &&
      bring_forward(queues->exits, stop.line)) {
    compare_running(stop.line, stop.running, queues->exits.front().event.running,
                    queues->exits.front().truth_line);
    return;
  }
  compare(
      &Queues::safepoints, stop, "safepoint",
      [](Comparison& visit, const Stop& found, const Stop& truth) {
        describe_safepoint(visit, found, truth);
      },
      line);
}

void TruthCheck::on(const HeapSample& sample) {
  // Epsilon reports once more as it exits.
  if (Queues* const queues = queues_at(sample.line);
      queues != nullptr && front(queues->samples) == nullptr && !queues->exits.empty()) {
    const Expected<JvmExit>& exit = queues->exits.front();
    Comparison comparison(findings_, sample.line, truth_.name(), exit.truth_line);
    comparison("pools", sample.pools, exit.event.pools);
    return;
  }
  compare(&Queues::samples, sample, "report of the heap", all_fields);
}

void TruthCheck::on(const ConcurrentWork& work) {
  compare(&Queues::works, work, "concurrent phase", all_fields);
}

void TruthCheck::on(const Stall& stall) { compare(&Queues::stalls, stall, "stall", all_fields); }

void TruthCheck::on(const GcRequest& request) {
  compare(&Queues::requests, request, "GC request", all_fields);
}

// The last lines of a JVM have no stamps, so among several JVMs they may be anyone's.
void TruthCheck::on(const JvmExit& exit) {
  Queues* const queues = queues_at(exit.line);
  // Where the exit has lost its own time of running, that of the stop before is taken for it.
  if (queues == nullptr) {
    for (auto& [jvm, each] : by_jvm_) {
      if (exit.running && !each.safepoints.empty() && each.safepoints.front().last_line < exit.line &&
          exit.running.agrees_with(each.safepoints.front().event.running))
        each.safepoints.pop_front();
    }
    return;
  }
  // A JVM that dies at once prints none either.
  const auto is_in_next_stop = [&] {
    const Expected<Stop>* const next = front(queues->safepoints);
    return next != nullptr && next->first_line <= exit.line && exit.line <= next->last_line;
  };
  if (exit.running && (bring_forward(queues->safepoints, exit.line) || is_in_next_stop())) {
    compare_running(exit.line, exit.running, queues->safepoints.front().event.running,
                    queues->safepoints.front().truth_line);
    queues->safepoints.pop_front();
  } else if (by_jvm_.size() == 1) {
    compare(&Queues::exits, exit, "JVM's exit", all_fields);
  }
}

template <class Event>
void TruthCheck::report_missing(Queue<Event>& queue, std::string_view what, std::int64_t last_line) {
  const Expected<Event>* expected = lost_track_ ? nullptr : front(queue);
  if (expected == nullptr) return;
  findings_.add(std::min(expected->log_line, last_line), "truth", "the log has no more {}, but {}:{} has one",
                what, truth_.name(), expected->truth_line);
  lost_track_ = true;
}

void TruthCheck::finish(std::int64_t last_line, std::int64_t lines) {
  for (auto& [jvm, queues] : by_jvm_) {
    report_missing(queues.collections, "collections", last_line);
    report_missing(queues.safepoints, "safepoints", last_line);
    report_missing(queues.works, "concurrent phases", last_line);
    report_missing(queues.stalls, "stalls", last_line);
    report_missing(queues.samples, "reports of the heap", last_line);
    report_missing(queues.requests, "GC requests", last_line);
  }
  if (!lost_track_ && expected_lines_ && lines != *expected_lines_) {
    findings_.add(last_line, "truth", "the log has {} lines of GC output, but {} has {}", lines,
                  truth_.name(), *expected_lines_);
  }
}

}  // namespace gcsmith
