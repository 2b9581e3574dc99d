#include "sim/mutator.h"

#include "sim/workload/agenda.h"

namespace gcsmith {
namespace {

// A run does not change when its start moves by a moment, which lets it be made to end at an exact date.
ZonedDate cycle_origin(const ZonedDate& start) {
  using FiveMinutes = std::chrono::duration<std::int64_t, std::ratio<300>>;
  return {std::chrono::round<FiveMinutes>(start.instant), start.offset};
}

}  // namespace

Mutator::Mutator(const std::vector<Stream>& streams, Vm& vm, Collector& collector)
    : vm_(vm),
      collector_(collector),
      traffic_(vm.seed),
      step_random_(vm.seed, Purpose::objects, streams.size()),
      large_size_(collector.large_object_size()) {
  streams_.reserve(streams.size());
  for (const Stream& stream : streams) {
    streams_.push_back({.stream = &stream,
                        .source = vm.population.add(stream.objects),
                        .random = Random(vm.seed, Purpose::objects, streams_.size())});
  }
}

bool Mutator::is_large(const Running& running) const {
  const Population::Source& source = vm_.population.source(running.source);
  return source.objects.are_classes || source.typical_size >= as_double(large_size_);
}

void Mutator::start(std::size_t stream, Duration expected_end) {
  Running& running = streams_[stream];
  if (running.ended) return;
  running.started = true;
  running.began = running.counted_until = now();
  running.span = expected_end - now();
  running.next_size = draw_size(running);
  update_rate(running);
  schedule(stream);
}

void Mutator::stop(std::size_t stream) {
  Running& running = streams_[stream];
  running.ended = true;
  ++running.plan;
  vm_.flow.set_rate(running.source, 0, now());
}

void Mutator::add_credit(Running& running) const {
  if (running.one_by_one) running.credit += running.bytes_per_second * seconds(now() - running.counted_until);
  running.counted_until = now();
}

void Mutator::update_rate(Running& running) {
  const Stream& stream = *running.stream;
  if (now() >= running.shape_ends) {
    const bool by_the_clock = stream.rate.shape == Rate::Shape::daily;
    const Duration clock =
        by_the_clock ? time_of_day(cycle_origin(vm_.timeline.start()), vm_.timeline.uptime()) : Duration{};
    const Rate::Stretch stretch = stream.rate.at(now() - running.began, running.span, clock);
    running.without_noise = stretch.bytes_per_second;
    running.shape_ends = std::min(now() + stretch.length, never);
  }
  running.bytes_per_second = running.without_noise;
  running.rate_ends = running.shape_ends;
  if (stream.noise > 0 && running.without_noise > 0) {
    running.bytes_per_second *= traffic_.factor(now(), stream.noise);
    running.rate_ends = std::min(running.rate_ends, now() + Traffic::step - now() % Traffic::step);
  }
  running.one_by_one = is_large(running);
  vm_.flow.set_rate(running.source, running.one_by_one ? 0 : running.bytes_per_second, now());
  vm_.tidy(vm_.flow.target());
}

void Mutator::schedule(std::size_t stream) {
  Running& running = streams_[stream];
  Duration due = running.rate_ends;
  if (running.one_by_one && running.bytes_per_second > 0) {
    const double lacking = std::max(0.0, as_double(running.next_size) - running.credit);
    due = std::min(due, now() + from_seconds(lacking / running.bytes_per_second));
  }
  ++running.plan;
  if (due < never) queue_.push({due, stream, running.plan});
}

// What counts as large follows the size of eden, so that the cost of a run follows its collections.
void Mutator::review_large_sizes() {
  const Bytes size = collector_.large_object_size();
  if (size < large_size_ * 2 && large_size_ < size * 2) return;
  large_size_ = size;
  for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
    Running& running = streams_[stream];
    if (!running.started || running.ended || running.one_by_one == is_large(running)) continue;
    add_credit(running);
    update_rate(running);
    schedule(stream);
  }
}

Bytes Mutator::draw_size(Running& running) const {
  const Distribution& sizes = vm_.population.source(running.source).objects.size;
  return std::max(align_up(whole_bytes(sizes.quantile(running.random.uniform())), heap_word), heap_word * 2);
}

bool Mutator::act() {
  const Due due = queue_.top();
  queue_.pop();
  Running& running = streams_[due.stream];
  if (due.plan != running.plan) return true;
  add_credit(running);
  // A nanosecond's worth of slack keeps rounding from putting the last object past the stream's end.
  if (running.one_by_one &&
      running.credit + running.bytes_per_second * 1e-9 >= as_double(running.next_size)) {
    running.credit -= as_double(running.next_size);
    if (!hand_over(running.source, running.next_size, running.random)) return false;
    running.next_size = draw_size(running);
  }
  if (now() >= running.rate_ends) update_rate(running);
  schedule(due.stream);
  review_large_sizes();
  return true;
}

bool Mutator::hand_over(std::uint32_t source, Bytes size, Random& random) {
  const Objects& objects = vm_.population.source(source).objects;
  Cohort object = vm_.population.cohort(source, seconds(now()), seconds(now()), size);
  object.object_size = size;
  object.tracked = true;
  // The least lifetime keeps an object alive through the instant of its birth.
  object.dies_at = seconds(now()) + std::max(objects.lifetime.quantile(random.uniform()), 1e-6);
  if (objects.are_classes) return load_classes(object);
  if (!collector_.allocate(object)) return false;
  vm_.timeline.count_allocated(size);
  return true;
}

bool Mutator::load_classes(const Cohort& loader) {
  const bool loaded = vm_.classes->load(loader) || collector_.make_room_for_classes(loader);
  vm_.tidy(vm_.classes->loaders());
  return loaded;
}

inline void Mutator::fill(Bytes bytes) {
  collector_.fill(bytes);
  vm_.timeline.count_allocated(bytes);
}

bool Mutator::flow_until(Duration time) {
  const double rate = vm_.flow.bytes_per_second();
  const double wanted = rate * seconds(time - now()) + fraction_owed_;
  const Bytes room = collector_.room();
  if (rate == 0 || wanted <= as_double(room)) {
    const Bytes bytes = rate == 0 ? Bytes{} : align_down(whole_bytes(wanted), heap_word);
    fraction_owed_ = wanted - as_double(bytes);
    vm_.timeline.run_application(time - now());
    fill(bytes);
    vm_.flow.add(bytes);
    return true;
  }
  vm_.timeline.run_application(
      std::min(from_seconds(as_double(room) * vm_.flow.seconds_per_byte()), time - now()));
  fill(room);
  vm_.flow.add(room);
  if (!collector_.make_room(vm_.flow.request())) return false;
  review_large_sizes();
  return true;
}

bool Mutator::allocate_now(std::uint32_t source, std::int64_t count) {
  const Population::Source& about = vm_.population.source(source);
  const Bytes size = whole_bytes(about.mean_size);
  while (count > 0) {
    const bool is_small = !about.objects.are_classes && size < collector_.large_object_size();
    const std::int64_t together = is_small ? std::min(count, collector_.room() / size) : 0;
    if (together > 0) {
      fill(size * together);
      vm_.flow.target().enrol(vm_.population.cohort(source, seconds(now()), seconds(now()), size * together));
      vm_.tidy(vm_.flow.target());
    } else if (!hand_over(source, size, step_random_)) {
      return false;
    }
    count -= std::max<std::int64_t>(together, 1);
  }
  return true;
}

}  // namespace gcsmith
