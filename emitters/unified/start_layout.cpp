#include "emitters/unified/start_layout.h"

#include "emitters/unified/shenandoah/start.h"
#include "emitters/unified/start_patterns.h"
#include "emitters/unified/zgc/start.h"
#include "sim/jdk.h"

namespace gcsmith {
namespace {

using namespace unified;
using namespace std::chrono_literals;

struct StartTraits {
  int since;
  std::string_view version_after_major;
  bool has_init_block, names_card_size, details_klass_encoding;
  Channel advice;
};

constexpr std::array<StartTraits, 9> start_traits{{
    {9, ".0.30+7-LTS (release)", false, false, false, Channel::gc_warning},
    {12, ".0.2+10 (release)", false, false, false, Channel::gc_warning},
    {15, ".0.2+7 (release)", true, false, false, Channel::init_warning},
    {17, ".0.15+6-Debian-1deb12u1 (release)", true, false, false, Channel::init_warning},
    {18, ".0.2+9 (release)", true, true, false, Channel::init_warning},
    {21, ".0.10+7-LTS (release)", true, true, false, Channel::gc},
    {22, ".0.2+9 (release)", true, true, false, Channel::gc},
    {24, ".0.2+12 (release)", true, true, true, Channel::gc},
    {25, ".0.2+10-LTS (release)", true, true, true, Channel::gc},
}};

void print_text(DecoratedText& log, Channel channel, const std::string& text) {
  log.begin_line(channel);
  log.out().append(text);
  log.out().end_line();
}

class StartLayout {
 public:
  StartLayout(DecoratedText& log, const JvmSetup& setup)
      : log_(log), setup_(setup), traits_(row_for(setup.jdk, start_traits)) {}

  void print_notices(Notice::Route route, Channel channel) {
    for (const Notice& each : setup_.notices) {
      if (each.route == route && log_.shows(channel)) print_text(log_, channel, each.text);
    }
  }

  // ZGC says most before it has committed its heap.
  void print_before_heap() {
    if (is(CollectorKind::shenandoah)) print_shenandoah_arguments(log_, setup_);
    if (is(CollectorKind::zgc)) print_zgc_setup(log_, setup_, traits_.version_after_major);
  }

  void print_heap() {
    if (traits_.names_card_size && has_card_table()) log_.line(card_size, heap_card.count);
    print_notices(Notice::Route::log_gc_ergo, Channel::ergo_warning);
    advise_on(Channel::gc_warning);
    if (!traits_.has_init_block && is(CollectorKind::g1)) log_.line(region_size_sentence, setup_.g1.region);
    log_.line(heap_bounds, setup_.min_heap, setup_.initial_heap, setup_.max_heap);
    if (setup_.oops != OopsMode::uncompressed)
      log_.line(placing_heap, setup_.heap_bottom, setup_.max_heap.count);
    print_notices(Notice::Route::log_gc_ergo_after_sizing, Channel::ergo_warning);
    if (!traits_.has_init_block && is(CollectorKind::epsilon)) print_epsilon_sentences();
    if (is(CollectorKind::cms) || is(CollectorKind::g1)) {
      if (log_.begin(thread_count, false, setup_.concurrent_threads)) {
        // The ids of marking threads follow those of refinement and of the application.
        if (is(CollectorKind::g1))
          log_.out().put(thread_offset, setup_.g1.refinement_threads + setup_.available_cpus);
        log_.out().end_line();
      }
      log_.line(thread_count, true, setup_.gc_threads);
    }
    if (is(CollectorKind::zgc)) print_zgc_workers(log_, setup_);
    if (is(CollectorKind::shenandoah)) print_shenandoah_choices(log_, setup_);
    log_.line(using_collector,
              static_cast<std::size_t>(std::ranges::find(named_collectors, setup_.collector) -
                                       named_collectors.begin()));
    print_heap_address(traits_.has_init_block ? Channel::coops_debug : Channel::coops);
    if (is(CollectorKind::shenandoah)) print_shenandoah_readiness(log_, setup_);
    if (traits_.has_init_block && !is(CollectorKind::zgc)) print_init_block();
    if (!traits_.has_init_block && is(CollectorKind::g1)) print_g1_sentences();
  }

  void print_class_space() {
    const ClassSpaceSetup& classes = setup_.class_space;
    if (!traits_.has_init_block || !classes.compressed) return;
    if (classes.archive) {
      const Address end = classes.archive_bottom + classes.archive.count;
      log_.line(archive_mapped, classes.archive_bottom, end, end, classes.archive, classes.archive_bottom, 1);
    } else {
      log_.line(archive_not_mapped);
    }
    const Address end = classes.bottom + classes.reserved.count;
    log_.line(class_space_mapped, classes.bottom, end, classes.reserved);
    if (traits_.details_klass_encoding) {
      print_klass_encoding(classes, end);
    } else if (log_.begin_on(Channel::metaspace, klass_base, classes.archive_bottom, 0)) {
      log_.out().line(klass_base_range, classes.archive ? gibibytes(4).count : end);
    }
  }

 private:
  [[nodiscard]] bool is(CollectorKind collector) const { return setup_.collector == collector; }
  [[nodiscard]] bool has_card_table() const {
    constexpr Releases shenandoah_has_one{24};
    if (is(CollectorKind::shenandoah)) return shenandoah_has_one.has(setup_.jdk);
    return !is(CollectorKind::epsilon) && !is(CollectorKind::zgc);
  }
  [[nodiscard]] std::size_t compression_mode() const { return index_of(setup_.oops) - 1; }

  void advise_on(Channel channel) {
    if (traits_.advice != channel) return;
    if (setup_.epsilon.advises_fixed_heap) log_.line_on(channel, fixed_heap_advice);
    if (setup_.epsilon.advises_pre_touch) log_.line_on(channel, pre_touch_advice);
  }

  void print_epsilon_sentences() {
    const EpsilonSetup& epsilon = setup_.epsilon;
    if (setup_.initial_heap == setup_.max_heap) {
      log_.line(fixed_heap, setup_.max_heap);
    } else {
      log_.line(resizeable_heap, setup_.initial_heap, setup_.max_heap, epsilon.expansion / mebibytes(1));
    }
    log_.line(using_tlabs, epsilon.max_tlab);
    if (epsilon.elastic) log_.line(elastic_tlabs, epsilon.elasticity);
    if (epsilon.decays) log_.line(decaying_tlabs, epsilon.decay / 1ms);
  }

  void print_g1_sentences() {
    constexpr Releases with_periodic_gc{12};
    constexpr Bytes closed{0x79ff8};
    constexpr Bytes open{0x47ff8};
    if (setup_.g1.has_archive_regions && setup_.class_space.archive &&
        setup_.oops != OopsMode::uncompressed) {
      const Address last = setup_.heap_bottom + (setup_.max_heap - setup_.g1.region).count;
      const Address below = last - mebibytes(1).count;
      log_.line(archive_regions, false, last, last + closed.count);
      log_.line(archive_regions, true, below, below + open.count);
    }
    if (!with_periodic_gc.has(setup_.jdk)) return;
    const Duration interval = setup_.g1.periodic_interval;
    interval > 0ns ? log_.line(periodic_gc_sentence, interval / 1ms) : log_.line(no_periodic_gc);
  }

  void print_g1_block() {
    const G1Setup& g1 = setup_.g1;
    log_.line(concurrent_workers, false, setup_.concurrent_threads);
    if (g1.refinement_threads > 0) log_.line(concurrent_workers, true, g1.refinement_threads);
    log_.line(periodic_gc, g1.periodic_interval > 0ns);
    if (g1.periodic_interval > 0ns) log_.line(periodic_interval, g1.periodic_interval / 1ms);
  }

  void print_heap_address(Channel channel) {
    if (setup_.oops == OopsMode::uncompressed) return;
    if (!log_.begin_on(channel, heap_address, setup_.heap_bottom, setup_.max_heap, compression_mode()))
      return;
    if (setup_.oops == OopsMode::disjoint_base)
      log_.out().put(oop_base, setup_.heap_bottom - setup_.heap_alignment.count);
    if (setup_.oops != OopsMode::unscaled) log_.out().put(oop_shift, 3);
    log_.out().end_line();
  }

  void print_init_block() {
    log_.line(version, setup_.jdk, traits_.version_after_major);
    log_.line(cpus, setup_.host.cpus, setup_.available_cpus);
    log_.line(memory, setup_.host.memory);
    log_.line(large_pages, switch_words[0]);
    log_.line(numa, false);
    if (setup_.oops == OopsMode::uncompressed) {
      log_.line(uncompressed_oops);
    } else {
      log_.line(compressed_oops, compression_mode());
    }
    if (is(CollectorKind::parallel)) {
      log_.line(alignments, setup_.space_alignment, setup_.space_alignment, setup_.heap_alignment);
    }
    if (is(CollectorKind::g1)) log_.line(region_size, setup_.g1.region);
    log_.line(min_capacity, setup_.min_heap);
    log_.line(initial_capacity, setup_.initial_heap);
    log_.line(max_capacity, setup_.max_heap);
    log_.line(pre_touch, setup_.pre_touch);
    if (is(CollectorKind::shenandoah)) {
      print_shenandoah_block(log_, setup_);
      return;
    }
    if (setup_.gc_threads > 0) log_.line(parallel_workers, setup_.gc_threads);
    if (is(CollectorKind::g1)) print_g1_block();
    if (!is(CollectorKind::epsilon)) return;

    const EpsilonSetup& epsilon = setup_.epsilon;
    advise_on(Channel::init_warning);
    log_.line(tlab_max, epsilon.max_tlab);
    if (epsilon.elastic) log_.line(tlab_elasticity, epsilon.elasticity);
    if (epsilon.decays) log_.line(tlab_decay, epsilon.decay / 1ms);
    advise_on(Channel::gc);
  }

  void print_klass_encoding(const ClassSpaceSetup& classes, Address end) {
    constexpr std::int64_t page = 4096;
    const bool compact = classes.compact_headers;
    const Address base = classes.archive_bottom;
    const Address first = classes.archive ? base + page : classes.bottom;
    const std::int64_t shift = compact ? 10 : 0;
    const auto print_range = [&](KlassRange range, Address low, Address high) {
      log_.line(klass_range, range, low, high, high - low);
    };
    log_.line(header_flags, 1, compact ? 1 : 0);
    log_.line(klass_bits, compact ? 22 : 32, compact ? 10 : 3);
    log_.line_on(Channel::metaspace, klass_base, base, shift);
    print_range(KlassRange::encoding, base, base + gibibytes(4).count);
    print_range(KlassRange::klass, first, end);
    const std::int64_t first_id = (first - base) >> shift;
    const std::int64_t end_id = ((end - base - heap_word.count) >> shift) + 1;
    log_.line(klass_ids, first_id, end_id, end_id - first_id);
    constexpr Releases with_protection_zone{25};
    if (!with_protection_zone.has(setup_.jdk)) return;
    if (classes.archive) {
      print_range(KlassRange::protection, base, first);
    } else {
      log_.line(no_protection_zone);
    }
  }

  DecoratedText& log_;
  const JvmSetup& setup_;
  const StartTraits& traits_;
};

Moment shifted(const Moment& moment, std::chrono::milliseconds by) {
  return {*moment.uptime + by, *moment.epoch_ms + by.count(), moment.zone};
}

}  // namespace

void print_start(DecoratedText& log, const JvmStart& start, const UnifiedOptions& options) {
  constexpr std::chrono::milliseconds mapping_the_archive = 6ms;
  StartLayout layout(log, *start.setup);
  const Moment launched = shifted(start.at, -std::chrono::floor<std::chrono::milliseconds>(*start.at.uptime));
  for (const OptionWarning& warning : options.option_warnings) {
    DecoratedText earlier(log.out(), {}, warning.decorators, ProcessIdentity(options.seed));
    DecoratedText& output = warning.decorators == options.decorators ? log : earlier;
    output.set_time(launched);
    print_text(output, Channel::gc_warning, warning.text);
  }
  const auto loading = std::chrono::floor<std::chrono::milliseconds>(std::max(*start.at.uptime - 5ms, 0ns));
  log.set_time(shifted(start.at, -loading));
  layout.print_before_heap();
  log.set_time(start.at);
  layout.print_heap();
  log.set_time(shifted(start.at, mapping_the_archive));
  layout.print_class_space();
}

}  // namespace gcsmith
