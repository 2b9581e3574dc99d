#include "models/shared/generation_sizes.h"

#include <algorithm>
#include <array>

#include "sim/jdk.h"

namespace gcsmith {
namespace {

struct SizingTraits {
  int since;
  bool sizes_follow_the_minimum_heap;  // the older way: a heap is fixed only if -Xms is -Xmx
  bool scales_minimum_young;
  std::string_view young_above_initial;  // {0} is NewSize, {1} the initial heap and {2} what is used, in KB
  Notice::Route route;
};

constexpr std::array<SizingTraits, 3> sizing_traits{{
    {8, true, true, "", Notice::Route::console},
    {9, false, false, "NewSize was set larger than initial heap size, will use initial heap size.",
     Notice::Route::log_gc_ergo},
    {25, false, true,
     "NewSize ({0}k) is equal to or greater than initial heap size ({1}k).  A new NewSize of {2}k will be "
     "used to "
     "accomodate an old generation.",
     Notice::Route::log_gc_ergo},
}};

std::int64_t in_kb(Bytes size) { return size / kibibytes(1); }

class Divider {
 public:
  Divider(JavaFlags& flags, JvmSetup& heap)
      : flags_(flags),
        heap_(heap),
        traits_(row_for(heap.jdk, sizing_traits)),
        grain_(heap.space_alignment),
        ratio_(flags.number("NewRatio")),
        young_given_(flags.given("NewSize")),
        max_young_given_(flags.is_set("MaxNewSize")),
        old_given_(flags.given("OldSize")),
        young_(flags.size("NewSize")),
        max_young_(flags.size("MaxNewSize")),
        old_(std::max(align_down(flags.size("OldSize"), grain_), grain_)) {}

  GenerationSizes divide() {
    if (flags_.number("SurvivorRatio") < 1 || ratio_ < 1) throw Refusal("Invalid young gen ratio specified");
    const std::int64_t most_survivors = heap_.max_heap / grain_;
    if (has_unified_logging(heap_.jdk) && flags_.number_or("SurvivorRatio", 1) > most_survivors) {
      throw Refusal("SurvivorRatio ({}) must be less than or equal to ergonomic SurvivorRatio maximum ({})",
                    flags_.number("SurvivorRatio"), most_survivors);
    }
    fit_young_flags();
    fit_old_flag();
    if (young_ >= heap_.max_heap || (max_young_given_ && max_young_ >= heap_.max_heap)) {
      throw Refusal("The size of the object heap + VM data exceeds the maximum representable size");
    }
    if (route_ == Notice::Route::log_gc_ergo) route_ = Notice::Route::log_gc_ergo_after_sizing;
    GenerationSizes sizes;
    sizes.young = traits_.sizes_follow_the_minimum_heap ? young_by_minimum_heap() : young_by_initial_heap();
    size_old(sizes);
    return sizes;
  }

 private:
  [[nodiscard]] Bytes smallest_young() const { return grain_ * 3; }
  [[nodiscard]] Bytes young_share(Bytes heap) const {
    return std::max(align_down(heap / (ratio_ + 1), grain_), grain_);
  }
  // Old needs at least one grain of the heap.
  [[nodiscard]] Bytes within(Bytes young, Bytes heap) const { return std::min(young, heap - grain_); }
  void warn(std::string text) { flags_.notices.push_back({route_, std::move(text)}); }

  void fit_young_flags() {
    if (young_given_ && young_ >= heap_.initial_heap && !traits_.young_above_initial.empty()) {
      const Bytes fitted = within(young_, heap_.initial_heap);
      warn(fmt::format(fmt::runtime(traits_.young_above_initial), in_kb(young_), in_kb(heap_.initial_heap),
                       in_kb(fitted)));
      young_ = fitted;
    }
    if (!traits_.sizes_follow_the_minimum_heap) young_ = within(young_, heap_.max_heap);
    young_ = std::max(align_down(young_, grain_), smallest_young());
    if (!max_young_given_) return;

    if (max_young_ >= heap_.max_heap) {
      const Bytes fitted = within(max_young_, heap_.max_heap);
      warn(fmt::format(
          "MaxNewSize ({}k) is equal to or greater than the entire heap ({}k).  A new max generation "
          "size of {}k will be used.",
          in_kb(max_young_), in_kb(heap_.max_heap), in_kb(fitted)));
      max_young_ = fitted;
      if (young_ > fitted) choose_young(fitted);
    } else if (traits_.sizes_follow_the_minimum_heap && young_ > max_young_ && max_young_ >= grain_) {
      warn(fmt::format(
          "NewSize ({0}k) is greater than the MaxNewSize ({1}k). A new max generation size of {0}k "
          "will be used.",
          in_kb(young_), in_kb(max_young_)));
    }
    max_young_ = std::max(align_down(max_young_, grain_), young_);
  }

  // JDK 8 forgets that a flag was given once it has changed it.
  void choose_young(Bytes size) {
    young_ = size;
    young_chosen_ = true;
    if (traits_.sizes_follow_the_minimum_heap) young_given_ = false;
  }

  void fit_old_flag() {
    if (traits_.sizes_follow_the_minimum_heap && old_ != flags_.size("OldSize")) old_given_ = false;
    if (young_ + old_ > heap_.max_heap) {
      if (flags_.given("MaxHeapSize")) {
        const Bytes shrunk = scaled(young_, ratio(heap_.max_heap, young_ + old_));
        choose_young(std::max(align_down(shrunk, grain_), smallest_young()));
        old_ = heap_.max_heap - young_;
        if (traits_.sizes_follow_the_minimum_heap) old_given_ = false;
      } else {
        heap_.max_heap = align_up(young_ + old_, heap_.heap_alignment);
      }
    }
    if (old_given_ && !young_given_ && !traits_.sizes_follow_the_minimum_heap) {
      const Bytes rest = heap_.initial_heap - old_;
      if (rest >= smallest_young() && rest <= max_young_) young_ = rest;
    }
  }

  [[nodiscard]] Bytes largest_young() const {
    return max_young_given_ ? max_young_ : std::max(young_share(heap_.max_heap), young_);
  }

  [[nodiscard]] SizeRange young_by_minimum_heap() const {
    const Bytes max = within(largest_young(), heap_.max_heap);
    if (heap_.min_heap == heap_.max_heap) return {max, max, max};
    const Bytes min = young_given_ || young_chosen_ ? young_ : std::max(young_share(heap_.min_heap), young_);
    const Bytes initial = young_given_ ? young_ : std::max(young_share(heap_.initial_heap), young_);
    const Bytes fitted_min = std::min(within(min, heap_.min_heap), max);
    return {fitted_min, std::clamp(within(initial, heap_.initial_heap), fitted_min, max), max};
  }

  [[nodiscard]] SizeRange young_by_initial_heap() const {
    const Bytes max = largest_young();
    if (heap_.initial_heap == heap_.max_heap) {
      const Bytes fixed = young_given_ ? young_ : max;
      return {heap_.min_heap == heap_.max_heap ? fixed : smallest_young(), fixed, fixed};
    }
    if (young_given_) {
      const Bytes initial = std::min(max, within(young_, heap_.initial_heap));
      return {within(initial, heap_.min_heap), initial, max};
    }
    const Bytes initial = std::min(std::max(young_share(heap_.initial_heap), young_), max);
    const Bytes scaled_min = std::clamp(young_share(heap_.min_heap), smallest_young(), initial);
    return {traits_.scales_minimum_young ? scaled_min : smallest_young(), initial, max};
  }

  void size_old(GenerationSizes& sizes) {
    auto& [young, old] = sizes;
    old.max = std::max(heap_.max_heap - young.max, grain_);
    const Bytes rest = std::max(heap_.initial_heap - young.initial, grain_);
    old.initial = std::min(old_given_ ? old_ : rest, old.max);
    if (old_given_ && old_ > old.max) {
      warn(fmt::format(
          "Inconsistency between maximum heap size and maximum generation sizes: using maximum heap = "
          "{}{} -XX:OldSize flag is being ignored",
          heap_.max_heap.count, traits_.sizes_follow_the_minimum_heap ? "" : ","));
    }
    if (old_given_ && !traits_.sizes_follow_the_minimum_heap &&
        old_ < std::min({old.max, rest, heap_.min_heap - young.min})) {
      warn("Inconsistency between initial old size and minimum old size");
    }
    if (traits_.sizes_follow_the_minimum_heap) {
      old.initial = std::min(old.initial, rest);
    } else if (young.initial + old.initial != heap_.initial_heap) {
      warn("Inconsistency between generation sizes and heap size, resizing the generations to fit the heap.");
      young.initial = std::clamp(heap_.initial_heap - old.initial, young.min, young.max);
      old.initial = std::clamp(heap_.initial_heap - young.initial, grain_, old.max);
    }
    old.min = std::clamp(heap_.min_heap - young.min, grain_, old.initial);
  }

  JavaFlags& flags_;
  JvmSetup& heap_;
  const SizingTraits& traits_;
  Notice::Route route_ = traits_.route;
  Bytes grain_;
  std::int64_t ratio_;
  bool young_given_, max_young_given_, old_given_, young_chosen_ = false;
  Bytes young_, max_young_, old_;
};

}  // namespace

GenerationSizes size_generations(JavaFlags& flags, JvmSetup& setup) { return Divider(flags, setup).divide(); }

void check_free_ratios(std::int64_t min_percent, std::int64_t max_percent) {
  if (min_percent > max_percent) {
    throw Refusal("MinHeapFreeRatio ({}) must be less than or equal to MaxHeapFreeRatio ({})", min_percent,
                  max_percent);
  }
}

}  // namespace gcsmith
