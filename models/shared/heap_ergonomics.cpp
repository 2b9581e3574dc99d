#include "models/shared/heap_ergonomics.h"

#include <algorithm>
#include <array>

#include "sim/jdk.h"

namespace gcsmith {
namespace {

constexpr Bytes default_max_heap{130'862'280};
constexpr Bytes default_old_size{5'452'592};
constexpr Bytes largest_heap = gibibytes(64 << 10);

struct HeapTraits {
  int since;
  Bytes smallest_maximum;
  bool ram_flags_outrank_compression;
};
constexpr std::array<HeapTraits, 3> heap_traits{
    {{8, {}, false}, {9, mebibytes(2), false}, {13, mebibytes(2), true}}};

// `which` is Max, Min or Initial.
bool ram_share_given(JavaFlags& flags, std::string_view which) {
  return flags.given(fmt::format("{}RAMPercentage", which)) ||
         flags.given(fmt::format("{}RAMFraction", which));
}

Bytes share_of_ram(JavaFlags& flags, std::string_view which, Bytes ram) {
  const std::string percentage = fmt::format("{}RAMPercentage", which);
  const std::string fraction = fmt::format("{}RAMFraction", which);
  const bool by_fraction = (flags.given(fraction) && !flags.given(percentage)) || !flags.exists(percentage);
  const double percent = by_fraction ? 100 / std::max(1.0, flags.real(fraction)) : flags.real(percentage);
  return whole_bytes(as_double(ram) * percent / 100);
}

class HeapSizer {
 public:
  HeapSizer(JavaFlags& flags, const Host& host, Bytes coarsest)
      : flags_(flags),
        largest_compressed_(gibibytes(32) - coarsest),
        traits_(row_for(flags.jdk(), heap_traits)),
        max_given_(flags.given("MaxHeapSize")),
        max_(flags.size("MaxHeapSize")),
        initial_(flags.size("InitialHeapSize")),
        min_(flags.given("MinHeapSize") ? flags.size("MinHeapSize") : flags.min_heap.value_or(Bytes{})) {
    ram_flags_given_ = flags.given("MaxRAM");
    for (const std::string_view which : {"Max", "Min", "Initial"})
      ram_flags_given_ |= ram_share_given(flags, which);
    ram_ = flags.size("MaxRAM");
    if (!flags.given("MaxRAM")) ram_ = outranks_compression() ? host.memory : std::min(ram_, host.memory);
  }

  void apply_to(JvmSetup& setup) {
    const Bytes alignment = setup.heap_alignment;
    choose_compression();
    if (!max_given_) choose_maximum();
    choose_initial_and_minimum();
    check(alignment);
    setup.max_heap = align_up(std::max(max_, initial_), alignment);
    setup.initial_heap = align_up(initial_, alignment);
    setup.min_heap = align_up(min_, alignment);
    setup.oops = compressed_ ? OopsMode::unscaled : OopsMode::uncompressed;
    if (compressed_) flags_.set_ergonomic("UseCompressedOops", "true");
  }

 private:
  [[nodiscard]] bool outranks_compression() const {
    return ram_flags_given_ && traits_.ram_flags_outrank_compression;
  }

  void choose_compression() {
    compressed_ = flags_.enabled_or("UseCompressedOops", true) && largest_compressed_ > Bytes{};
    if (!compressed_ || std::max({max_, initial_, min_}) <= largest_compressed_) return;
    compressed_ = false;
    if (flags_.given("UseCompressedOops")) {
      flags_.notices.push_back({Notice::Route::console, "Max heap size too large for Compressed Oops"});
      flags_.set_ergonomic("UseCompressedOops", "false");
    }
  }

  void choose_maximum() {
    const Bytes on_a_small_host = share_of_ram(flags_, "Min", ram_);
    const Bytes usual = std::max(share_of_ram(flags_, "Max", ram_), default_max_heap);
    max_ = on_a_small_host < default_max_heap ? on_a_small_host : usual;
    if (const Bytes limit = flags_.size("ErgoHeapSizeLimit")) max_ = std::min(max_, limit);
    if (const Bytes limit = largest_compressed_ - gibibytes(2); compressed_ && max_ > limit) {
      if (outranks_compression() && !flags_.given("UseCompressedOops")) {
        compressed_ = false;
      } else {
        max_ = limit;
      }
    }
    max_ = std::max({max_, initial_, min_});
    flags_.set_ergonomic("MaxHeapSize", std::to_string(max_.count));
  }

  void choose_initial_and_minimum() {
    const Bytes old_size = flags_.given("OldSize") ? flags_.size("OldSize") : default_old_size;
    const Bytes smallest = std::min(old_size + flags_.size("NewSize"), max_);
    if (!initial_) {
      initial_ = std::min(std::max({share_of_ram(flags_, "Initial", ram_), smallest, min_}), max_);
      flags_.set_ergonomic("InitialHeapSize", std::to_string(initial_.count));
    }
    if (!min_) min_ = std::min(smallest, initial_);
  }

  void check(Bytes alignment) const {
    if (max_given_ && initial_ > max_) {
      throw Refusal("Initial heap size set to a larger value than the maximum heap size");
    }
    if (max_given_ && min_ > max_) throw Refusal("Incompatible minimum and maximum heap sizes specified");
    if (max_ < traits_.smallest_maximum) throw Refusal("Too small maximum heap");
    if (initial_ < mebibytes(1)) throw Refusal("Too small initial heap");
    if (min_ < mebibytes(1)) throw Refusal("Too small minimum heap");
    if (align_up(initial_, alignment) < min_)
      throw Refusal("Incompatible minimum and initial heap sizes specified");
    if (max_ > largest_heap)
      throw Refusal("Could not reserve enough space for {}KB object heap", max_.count >> 10);
  }

  JavaFlags& flags_;
  Bytes largest_compressed_;
  const HeapTraits& traits_;
  bool max_given_, ram_flags_given_ = false, compressed_ = true;
  Bytes ram_, max_, initial_, min_;
};

}  // namespace

std::int64_t available_cpus(JavaFlags& flags, const Host& host) {
  const std::int64_t active = flags.number("ActiveProcessorCount");
  return active > 0 ? active : host.cpus;
}

void size_aggressively(JavaFlags& flags, const Host& host) {
  if (host.memory < mebibytes(256))
    throw Refusal("You need at least 256mb of memory to use -XX:+AggressiveHeap");
  if (!flags.given("MaxHeapSize")) {
    const Bytes heap = std::min(host.memory / 2, host.memory - mebibytes(160));
    for (const std::string_view flag : {"MaxHeapSize", "InitialHeapSize"})
      flags.set(flag, std::to_string(heap.count));
    flags.min_heap = heap;
  }
  if (!flags.given("NewSize")) {
    const std::string young = std::to_string(flags.size("MaxHeapSize").count / 8 * 3);
    for (const std::string_view flag : {"NewSize", "MaxNewSize"}) flags.set(flag, young);
  }
  for (const auto& [flag, value] : {std::pair("UseParallelGC", "true"),
                                    {"ResizeTLAB", "false"},
                                    {"TLABSize", "262144"},
                                    {"YoungPLABSize", "262144"},
                                    {"OldPLABSize", "8192"},
                                    {"ThresholdTolerance", "100"},
                                    {"ScavengeBeforeFullGC", "false"}}) {
    if (flags.exists(flag)) flags.set(flag, value);
  }
}

Bytes soft_max_heap(JavaFlags& flags, const JvmSetup& setup, double usual_share) {
  if (!flags.given("SoftMaxHeapSize")) return scaled(setup.max_heap, usual_share);
  return std::max(flags.size("SoftMaxHeapSize"), Bytes{1});
}

JvmSetup size_heap(JavaFlags& flags, const Host& host, Bytes coarsest, Bytes alignment) {
  JvmSetup setup{.jdk = flags.jdk(), .host = host, .available_cpus = available_cpus(flags, host)};
  setup.heap_alignment = alignment;
  setup.pre_touch = flags.enabled("AlwaysPreTouch");
  // The simulated host has none set aside.
  if (flags.enabled("UseLargePages"))
    flags.notices.push_back(
        {Notice::Route::console,
         "UseLargePages disabled, no large pages configured and available on the system."});
  HeapSizer(flags, host, coarsest).apply_to(setup);
  return setup;
}

}  // namespace gcsmith
