#include "models/shared/address_space.h"

#include <array>

#include "sim/jdk.h"
#include "sim/random.h"

namespace gcsmith {
namespace {

enum class ClassSpaceCap : std::uint8_t { none, below_metaspace_limit, share_of_metaspace_limit };

struct LayoutTraits {
  int since;
  Bytes kept_above_the_heap;
  bool has_disjoint_base;
  bool class_pointers_need_oops;
  ClassSpaceCap cap;
  Bytes archive, archive_without_oops;
  bool archive_lies_low;
};

constexpr std::array<LayoutTraits, 7> layout_traits{{
    {6, {}, false, true, ClassSpaceCap::none, {}, {}, false},
    {8, gibibytes(1), false, true, ClassSpaceCap::none, {}, {}, false},
    {9, {}, true, true, ClassSpaceCap::below_metaspace_limit, {}, {}, false},
    {12, {}, true, true, ClassSpaceCap::below_metaspace_limit, {12'349'440}, {}, false},
    {15, {}, true, false, ClassSpaceCap::share_of_metaspace_limit, {12'349'440}, {12'181'504}, false},
    {21, {}, true, false, ClassSpaceCap::share_of_metaspace_limit, {13'221'888}, {13'221'888}, false},
    {25, {}, true, false, ClassSpaceCap::share_of_metaspace_limit, {14'209'024}, {14'209'024}, true},
}};

constexpr Bytes compact_header_archive{14'987'264};
constexpr Bytes lowest_heap_address = gibibytes(2);
constexpr Bytes placement_step = mebibytes(16);
constexpr Address kernel_mappings = 0x7f00'0000'0000;

Address somewhere_high(Random& random) {
  return kernel_mappings + placement_step.count * random.below(0xf000);
}

void place_heap(JvmSetup& setup, const LayoutTraits& traits, Address high) {
  const Bytes size = setup.max_heap + setup.perm.reserved;
  const auto fits_below = [&](Bytes top) { return lowest_heap_address + size <= top; };
  setup.heap_bottom = high - align_up(size + gibibytes(1), placement_step).count;
  if (setup.oops == OopsMode::uncompressed) return;
  if (fits_below(gibibytes(4))) {
    setup.heap_bottom = (gibibytes(4) - size).count;
  } else if (fits_below(gibibytes(32))) {
    const Bytes top = gibibytes(32) - traits.kept_above_the_heap;
    setup.oops = OopsMode::zero_based;
    setup.heap_bottom = ((fits_below(top) ? top : gibibytes(32)) - size).count;
  } else {
    setup.oops = OopsMode::disjoint_base;
    if (traits.has_disjoint_base) setup.heap_bottom = (gibibytes(64) + setup.heap_alignment).count;
  }
}

void size_perm_gen(JvmSetup& setup, JavaFlags& flags) {
  const Bytes initial = flags.size("PermSize");
  const Bytes grain = setup.space_alignment;
  GenerationMap& perm = setup.perm;
  perm.reserved = align_down(std::max(flags.size("MaxPermSize"), initial), setup.heap_alignment);
  if (initial < mebibytes(1)) throw Refusal("Too small initial permanent heap");
  perm.reserved = std::max(perm.reserved, setup.heap_alignment);
  perm.committed =
      std::min(grain > kibibytes(64) ? align_up(initial, grain) : align_down(initial, grain), perm.reserved);
}

// Parallel keeps it below the heap, and the others above.
void place_perm_gen(JvmSetup& setup) {
  setup.perm.bottom = setup.heap_bottom + setup.max_heap.count;
  if (setup.collector != CollectorKind::parallel) return;
  setup.perm.bottom = setup.heap_bottom;
  setup.heap_bottom += setup.perm.reserved.count;
}

Bytes class_space_size(JavaFlags& flags, ClassSpaceCap cap) {
  const Bytes wanted = flags.size("CompressedClassSpaceSize");
  const Bytes limit = flags.size("MaxMetaspaceSize");
  switch (cap) {
    case ClassSpaceCap::none: break;
    case ClassSpaceCap::below_metaspace_limit:
      if (limit <= mebibytes(8)) throw Refusal("MaxMetaspaceSize is too small.");
      return align_down(std::min(wanted, limit - mebibytes(8)), kibibytes(4));
    case ClassSpaceCap::share_of_metaspace_limit:
      return std::max(align_up(std::min(wanted, scaled(limit, 0.8)), placement_step), placement_step);
  }
  return align_down(wanted, kibibytes(4));
}

}  // namespace

void lay_out_address_space(JvmSetup& setup, JavaFlags& flags, std::uint64_t seed) {
  const LayoutTraits& traits = row_for(setup.jdk, layout_traits);
  Random random(seed, Purpose::process, 1);
  const Address high = somewhere_high(random);
  if (has_perm_gen(setup.jdk)) size_perm_gen(setup, flags);
  place_heap(setup, traits, high);
  if (has_perm_gen(setup.jdk)) {
    place_perm_gen(setup);
    return;
  }

  ClassSpaceSetup& classes = setup.class_space;
  const bool has_oops = setup.oops != OopsMode::uncompressed;
  classes.compressed =
      flags.enabled_or("UseCompressedClassPointers", true) && (has_oops || !traits.class_pointers_need_oops);
  if (!classes.compressed) return;
  flags.set_ergonomic("UseCompressedClassPointers", "true");
  classes.compact_headers = flags.enabled("UseCompactObjectHeaders");
  classes.reserved = class_space_size(flags, traits.cap);

  // Below the lowest heap, with room for the class space.
  const Address low = placement_step.count * (1 + random.below(56));
  if (flags.share_classes && traits.archive) {
    classes.archive = has_oops ? traits.archive : traits.archive_without_oops;
    if (classes.compact_headers) classes.archive = compact_header_archive;
    classes.archive_bottom = traits.archive_lies_low ? low : high;
    classes.bottom = classes.archive_bottom + placement_step.count;
  } else {
    const bool heap_is_in_the_way = setup.heap_bottom < (lowest_heap_address + classes.reserved).count;
    classes.bottom = traits.archive_lies_low || heap_is_in_the_way ? low : lowest_heap_address.count;
  }
}

}  // namespace gcsmith
