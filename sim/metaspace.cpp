#include "sim/metaspace.h"

#include <array>

#include "sim/jdk.h"

namespace gcsmith {

struct Metaspace::Traits {
  int since;
  Bytes other_granule, class_granule;  // memory is committed in these
  Bytes first_reservation, next_reservation;
  bool uncommits;
  double chunk_overhead;
  Bytes smallest_threshold;
  std::string_view too_small;
};

namespace {

constexpr std::array<Metaspace::Traits, 3> traits_table{{
    {8, kibibytes(256), kibibytes(128), mebibytes(8), mebibytes(2), false, 1.03, kibibytes(256),
     "MaxMetaspaceSize is too small."},
    {9,
     kibibytes(256),
     kibibytes(128),
     mebibytes(8),
     mebibytes(2),
     false,
     1.03,
     {},
     "MaxMetaspaceSize is too small."},
    {16,
     kibibytes(64),
     kibibytes(64),
     mebibytes(64),
     mebibytes(64),
     true,
     1.01,
     {},
     "OutOfMemoryError: Metaspace"},
}};

// The part of a class's metadata that lies in the compressed class space.
constexpr double class_share = 0.115;

}  // namespace

Metaspace::Metaspace(const JvmSetup& setup, JavaFlags& flags, const StartUp& start_up)
    : traits_(row_for(setup.jdk, traits_table)),
      base_(start_up.with_main_class),
      class_space_(setup.class_space.reserved),
      initial_threshold_(std::min(flags.size("MetaspaceSize"), flags.size("MaxMetaspaceSize"))),
      maximum_(flags.size("MaxMetaspaceSize")),
      min_step_(align_down(flags.size("MinMetaspaceExpansion"), kibibytes(4))),
      max_step_(align_down(flags.size("MaxMetaspaceExpansion"), kibibytes(4))),
      min_free_(flags.share("MinMetaspaceFreeRatio")),
      max_free_(flags.share("MaxMetaspaceFreeRatio")) {
  map_ = map_with(start_up.booted, {});
  if (initial_threshold_ < traits_.smallest_threshold) throw Refusal("Too small initial Metaspace size");
  if (map_.all.committed > maximum_) throw Refusal("{}", traits_.too_small);
  threshold_ = std::max(initial_threshold_, map_.all.committed);
}

MetaspaceMap Metaspace::map_with(const ClassesAtStart& base, Bytes loaded) const {
  const auto part = [&](MetadataAtStart start, Bytes added, Bytes granule, Bytes committed) {
    MetadataMap map{.used = start.used + added};
    const Bytes in_chunks = align_up(scaled(added, traits_.chunk_overhead), kibibytes(1));
    map.in_chunks = std::max(start.in_chunks, start.used + in_chunks);
    map.committed = std::max(align_up(map.in_chunks, granule), traits_.uncommits ? Bytes{} : committed);
    return map;
  };
  MetadataAtStart other_base = base.other;
  MetadataMap classes;
  if (class_space_) {
    classes = part(base.classes, scaled(loaded, class_share), traits_.class_granule, map_.classes.committed);
    classes.reserved = class_space_;
    loaded -= classes.used - base.classes.used;
  } else {
    other_base.used += base.classes.used;
  }
  MetadataMap other =
      part(other_base, loaded, traits_.other_granule, map_.all.committed - map_.classes.committed);
  other.reserved = std::max(traits_.first_reservation, align_up(other.committed, traits_.next_reservation));
  return {{other.used + classes.used, other.in_chunks + classes.in_chunks,
           other.committed + classes.committed, other.reserved + classes.reserved},
          classes};
}

bool Metaspace::load(const Cohort& loader) {
  const MetaspaceMap grown = map_with(base_, loaders_.used + loader.bytes);
  const bool commits = grown.all.committed > map_.all.committed;
  if (commits && (grown.all.committed > threshold_ || grown.classes.committed > grown.classes.reserved)) {
    return false;
  }
  if (loader.bytes) loaders_.place(loader);
  map_ = grown;
  return true;
}

bool Metaspace::raise_threshold_and_load(const Cohort& loader) {
  const Bytes needed = map_with(base_, loaders_.used + loader.bytes).all.committed - threshold_;
  const Bytes step = needed <= min_step_ ? min_step_ : std::max(needed, max_step_);
  threshold_ = std::min(threshold_ + step, maximum_);
  return load(loader);
}

void Metaspace::unload_dead(Bytes live) {
  if (live == loaders_.used) return;
  loaders_.used = live;
  map_ = map_with(base_, live);
}

void Metaspace::move_threshold() {
  const auto desired = [&](double free_share) {
    return std::max(std::min(capacity_leaving_free(map_.all.committed, free_share), maximum_),
                    initial_threshold_);
  };
  const Bytes shrink = align_down(damper_.share_of(threshold_ - desired(max_free_)), traits_.class_granule);
  const Bytes growth = align_up(desired(min_free_) - threshold_, kibibytes(4));
  if (growth >= min_step_) {
    threshold_ = std::min(threshold_ + growth, maximum_);
  } else if (shrink >= min_step_) {
    threshold_ -= shrink;
  }
}

}  // namespace gcsmith
