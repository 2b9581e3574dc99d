#include "emitters/legacy/legacy_writer.h"

#include "emitters/legacy/diagnostics.h"
#include "sim/jdk.h"

namespace gcsmith {

using namespace legacy;
using hotspot::HeapMoment;

namespace {

constexpr std::array<LegacyWriter::Traits, 3> traits_table{
    {{6, true, false}, {7, false, false}, {8, false, true}}};

void nothing_before() {}

ClassesName classes_name(const JvmSetup& setup) {
  if (!setup.perm.reserved) return ClassesName::metaspace;
  if (setup.collector == CollectorKind::g1) return ClassesName::g1_perm;
  if (setup.collector == CollectorKind::parallel) return ClassesName::ps_perm_gen;
  return setup.collector == CollectorKind::cms ? ClassesName::cms_perm : ClassesName::perm;
}

}  // namespace

void LegacyWriter::on(const JvmStart& start) {
  setup_ = start.setup;
  traits_ = row_for(setup_->jdk, traits_table);
  names_ = HotSpotNames(setup_->jdk, setup_->collector);
  printout_ = HeapPrintout(*setup_);
  if (traits_.is_early) log_.leave_dates_out_of_pauses();
  file_.begin(*setup_);
}

void LegacyWriter::on(const Stop& stop) {
  const bool splits =
      !options_.details && std::ranges::any_of(stop.collections, &Collection::continues_young);
  begin_shown(options_.stopped_time || options_.application_time,
              splits ? Regrouping::split : Regrouping::none);
  if (options_.jni_stalls) print_jni_stall(text(), stop);
  print_application_time(stop.start, stop.running);
  file_.rotate_if_full(stop.start);
  print_pauses(stop);
  if (options_.jni_stalls) print_jni_deferral(text(), stop);
  if (options_.stopped_time) print_stopped_time(stop);
}

void LegacyWriter::print_stopped_time(const Stop& stop) {
  if (traits_.is_early) {
    text().line(stopped_time_alone, stop.total);
  } else {
    log_.stamp(stop.end);
    text().line(hotspot::stopped_time, stop.total, stop.reaching);
  }
}

void LegacyWriter::on(const JvmExit& exit) {
  if (exit.abrupt) return;
  if (options_.details && exit.map) {
    text().line(hotspot::heap_title);
    print_map(*exit.map);
  }
  print_application_time(exit.at, exit.running);
}

void LegacyWriter::print_application_time(const Moment& moment, Time running) {
  if (!options_.application_time) return;
  if (!traits_.is_early) log_.stamp(moment);
  text().line(hotspot::application_time, running);
}

void LegacyWriter::print_map(const HeapMap& map) {
  printout_.print_heap(text(), map, nothing_before);
  printout_.print_metaspace(text(), map.metaspace, nothing_before);
}

void LegacyWriter::print_heap_at_gc(HeapMoment moment, const HeapMap& map) {
  if (moment == HeapMoment::before) text().put(heap_opens, Before<'H'>::Value{});
  text().line(hotspot::heap_at_gc, moment, map.collections, map.full_collections);
  print_map(map);
  if (moment == HeapMoment::after) text().line(heap_closes);
}

void LegacyWriter::open(const Collection& pause, bool blank_follows) {
  const bool is_full = pause.kind == CollectionKind::full;
  const bool has_cause =
      options_.causes || (traits_.is_early && options_.details && pause.cause == Cause::system_gc && is_full);
  blank_follows |= traits_.blank_ends_title;
  log_.stamp(pause.start, pause.id);
  text().put(pause_opens, is_full, has_cause || blank_follows, NotG1::Value{});
  if (has_cause) text().put(cause, names_.of(pause.cause), blank_follows);
}

void LegacyWriter::print_tenuring(const Tenuring& tenuring, bool with_ages) {
  text().break_line();
  text().line(desired_survivor, tenuring.desired_survivor, *tenuring.threshold, *tenuring.max_threshold);
  if (with_ages) print_ages(text(), tenuring, nothing_before);
}

void LegacyWriter::put_classes(const Collection& pause) {
  const PoolChange& classes = pause.pools[Pool::metaspace];
  text().put(classes_change, classes_name(*setup_), classes.before.used, classes.after.used,
             has_perm_gen() ? classes.after.capacity : pause.metaspace_reserved);
}

}  // namespace gcsmith
