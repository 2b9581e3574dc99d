#include "emitters/unified/shenandoah/tallies.h"

#include "emitters/unified/shenandoah/timings.h"

namespace gcsmith {
namespace {

using namespace unified;
using sh::Tally;
using shenandoah::Outcome;

void begin(DecoratedText& log, unsigned depth, std::int64_t count, Tally tally) {
  log.begin(sh::tally, field::column(count, 5 + 2 * depth), tally);
}

void print_count(DecoratedText& log, unsigned depth, std::int64_t count, Tally tally) {
  begin(log, depth, count, tally);
  log.out().end_line();
}

void end_with_share(DecoratedText& log, std::int64_t count, std::int64_t of) {
  log.out().line(sh::tally_share, of > 0 ? 100 * static_cast<double>(count) / static_cast<double>(of) : 0);
}

void print_share(DecoratedText& log, unsigned depth, std::int64_t count, Tally tally, std::int64_t of) {
  begin(log, depth, count, tally);
  end_with_share(log, count, of);
}

}  // namespace

void ShenandoahTallies::add(const shenandoah::CycleEnd& end) {
  const auto count = [&](Requests& requests) {
    ++requests.all;
    if (end.cause != Cause::heuristics && end.cause != Cause::allocation_failure)
      ++(end.cause == Cause::system_gc ? requests.by_program : requests.by_jvm);
  };
  ++causes_[end.cause];
  if (end.outcome <= Outcome::abbreviated) count(concurrent_);
  if (end.outcome == Outcome::full) count(full_);
  for (const auto& [tally, applies] : {std::pair(&abbreviated_, end.outcome == Outcome::abbreviated),
                                       {&degenerated_, end.outcome == Outcome::degenerated},
                                       {&upgraded_, end.was_upgraded},
                                       {&old_, end.outcome == Outcome::old_marked},
                                       {&mixed_, end.was_mixed},
                                       {&interruptions_, end.outcome == Outcome::old_preempted}}) {
    *tally += applies ? 1 : 0;
  }
}

void ShenandoahTallies::print_points(DecoratedText& log) const {
  for (std::size_t point = 1; point < points_.size(); ++point) {
    if (points_[point] == 0) continue;
    begin(log, 2, points_[point], Tally::point);
    log.out().line(sh::tallied_name, point - 1);
  }
}

void ShenandoahTallies::print_early(DecoratedText& log) const {
  print_prose(log, sh::tally_preface);
  print_count(log, 0, concurrent_.all, Tally::early_concurrent);
  print_count(log, 1, concurrent_.by_program, Tally::explicit_request);
  print_count(log, 1, concurrent_.by_jvm, Tally::implicit_request);
  print_prose(log, sh::blank);
  print_count(log, 0, degenerated_, Tally::degenerated);
  print_count(log, 1, degenerated_, Tally::failure);
  print_points(log);
  print_count(log, 1, upgraded_, Tally::upgraded);
  print_prose(log, sh::blank);
  print_count(log, 0, full_.all + upgraded_, Tally::full);
  print_count(log, 1, full_.by_program, Tally::explicit_request);
  print_count(log, 1, full_.by_jvm, Tally::implicit_request);
  print_count(log, 1, full_.all - full_.by_program - full_.by_jvm, Tally::failure);
  print_count(log, 1, upgraded_, Tally::from_degenerated);
}

void ShenandoahTallies::print_late(DecoratedText& log, const JvmSetup& setup,
                                   const HotSpotNames& names) const {
  const std::int64_t full = full_.all + upgraded_;
  const std::int64_t completed = concurrent_.all + degenerated_ + full_.all + old_;
  print_prose(log, sh::late_tally_preface);
  print_count(log, 0, completed, Tally::completed);
  for (const auto& [cause, count] : causes_) {
    begin(log, 1, count, Tally::cause);
    log.out().put(Pattern<"{}", field::Rest>{}, names.of(cause));
    end_with_share(log, count, completed);
  }
  print_prose(log, sh::blank);
  print_share(log, 0, concurrent_.all, Tally::concurrent, completed);
  print_share(log, 1, concurrent_.by_program, Tally::explicit_request, concurrent_.all);
  print_share(log, 1, concurrent_.by_jvm, Tally::implicit_request, concurrent_.all);
  print_share(log, 1, abbreviated_, Tally::abbreviated, concurrent_.all);
  print_prose(log, sh::blank);
  if (setup.shenandoah.is_generational) {
    print_share(log, 0, old_, Tally::old, completed);
    print_count(log, 1, mixed_, Tally::mixed);
    print_count(log, 1, interruptions_, Tally::interruptions);
    print_prose(log, sh::blank);
  }
  print_share(log, 0, degenerated_, Tally::degenerated, completed);
  print_share(log, 1, upgraded_, Tally::upgraded, degenerated_);
  print_share(log, 1, degenerated_, Tally::failure, degenerated_);
  print_share(log, 1, 0, Tally::abbreviated, degenerated_);
  print_points(log);
  print_prose(log, sh::blank);
  print_share(log, 0, full, Tally::full, completed);
  print_share(log, 1, full_.all - full_.by_program - full_.by_jvm, Tally::failure, full);
  print_share(log, 1, upgraded_, Tally::from_degenerated, full);
}

void ShenandoahTallies::print(DecoratedText& log, const JvmSetup& setup, const HotSpotNames& names) const {
  sh::has_free_channel.has(setup.jdk) ? print_late(log, setup, names) : print_early(log);
  print_prose(log, sh::blank);
  print_prose(log, sh::blank);
}

}  // namespace gcsmith
