#include "emitters/heap_printout.h"

#include "sim/jdk.h"

namespace gcsmith {

using namespace hotspot;

struct HeapPrintout::Traits {
  int since;
  bool has_chunk_capacity;
  bool has_offset_table;
  bool has_short_labels;  // and a deeper indent for Epsilon
};

namespace {

constexpr std::array<HeapPrintout::Traits, 4> traits_table{
    {{8, true, true, false}, {16, false, true, false}, {22, false, false, false}, {24, false, false, true}}};

std::int64_t percent_used(const SpaceMap& space) { return space.used * 100 / space.capacity; }
Address top_of(const SpaceMap& space) { return space.bottom + space.used.count; }
Address end_of(const SpaceMap& space) { return space.bottom + space.capacity.count; }

void print_generation(TextBuffer& out, GenerationLabel label, Bytes capacity, Bytes used,
                      const GenerationMap& map) {
  out.line(generation, label, capacity, used, map.bottom, map.bottom + map.committed.count,
           map.bottom + map.reserved.count);
}

}  // namespace

HeapPrintout::HeapPrintout(const JvmSetup& setup)
    : traits_(&row_for(setup.jdk, traits_table)),
      jdk_(setup.jdk),
      collector_(setup.collector),
      parallel_old_(setup.parallel_old),
      par_new_(setup.par_new),
      perm_(setup.perm) {}

YoungName HeapPrintout::young_name() const {
  if (collector_ == CollectorKind::parallel) return YoungName::ps_young_gen;
  return par_new_ ? YoungName::par_new : YoungName::def_new;
}

OldName HeapPrintout::old_name() const {
  if (collector_ == CollectorKind::cms) return OldName::cms;
  if (collector_ != CollectorKind::parallel) return OldName::tenured;
  return parallel_old_ ? OldName::par_old_gen : OldName::ps_old_gen;
}

void HeapPrintout::print_space(TextBuffer& out, SpaceLabel label, const SpaceMap& space) const {
  const auto print = [&](auto pattern) {
    out.line(pattern, label, space.capacity, percent_used(space), space.bottom, top_of(space), end_of(space));
  };
  collector_ == CollectorKind::parallel ? print(mutable_space) : print(contiguous_space);
}

void HeapPrintout::print_old_space(TextBuffer& out, const SpaceMap& space) const {
  if (collector_ == CollectorKind::parallel || !traits_->has_offset_table) {
    constexpr Releases aligns_labels{25};
    const SpaceLabel the = aligns_labels.has(jdk_) ? SpaceLabel::the : SpaceLabel::shifted_the;
    print_space(out, collector_ == CollectorKind::parallel ? SpaceLabel::object : the, space);
    return;
  }
  const Address next_card = space.bottom + std::max(align_up(space.used, heap_card), heap_card).count;
  out.line(space_with_offset_table, space.capacity, percent_used(space), space.bottom, top_of(space),
           next_card, end_of(space));
}

void HeapPrintout::print_regions(TextBuffer& out, const HeapMap& map, const BeginLine& begin_line) const {
  constexpr Releases with_middle_address{8, 8};
  constexpr Releases with_reserved{22};
  const auto& [bottom, committed, reserved] = map.old;
  const RegionMap& regions = map.regions;
  const Bytes used = map.old_space.used - regions.in_open_eden;
  if (with_reserved.has(jdk_)) {
    out.line(g1_heap_with_reserved, reserved, committed, used, bottom, bottom + reserved.count);
  } else if (has_unified_logging(jdk_)) {
    out.line(g1_heap, committed, used, bottom, bottom + reserved.count);
  } else {
    // JDK 8 adds the number of regions, in words, to the end of the first one.
    const Bytes middle =
        with_middle_address.has(jdk_) ? regions.size + heap_word * (committed / regions.size) : committed;
    out.line(legacy_g1_heap, committed, used, bottom, bottom + middle.count, bottom + reserved.count);
  }
  begin_line();
  const std::int64_t young = regions.eden + regions.survivor;
  out.line(g1_regions, regions.size, young, regions.size * young, regions.survivor,
           regions.size * regions.survivor);
}

void HeapPrintout::print_heap(TextBuffer& out, const HeapMap& map, const BeginLine& begin_line) const {
  using enum GenerationLabel;
  const bool is_short = traits_->has_short_labels;
  begin_line();
  if (collector_ == CollectorKind::epsilon) {
    out.line(epsilon_title, is_short ? 1U : 2U);
    begin_line();
    out.line(epsilon_space_title, is_short ? 0U : 2U);
    begin_line();
    print_space(out, is_short ? SpaceLabel::indented : SpaceLabel::none, map.old_space);
    return;
  }
  if (collector_ == CollectorKind::g1) {
    print_regions(out, map, begin_line);
    return;
  }
  auto [young, old] =
      is_short ? std::pair(def_new, tenured) : std::pair(def_new_generation, tenured_generation);
  if (collector_ == CollectorKind::parallel) {
    young = ps_young_gen;
    old = parallel_old_ ? par_old_gen : ps_old_gen;
  }
  if (par_new_) young = par_new_generation;
  if (collector_ == CollectorKind::cms) old = cms_generation;
  print_generation(out, young, map.young_capacity(), map.young_used(), map.young);
  for (const auto& [label, space] :
       {std::pair(SpaceLabel::eden, &map.eden), {SpaceLabel::from, &map.from}, {SpaceLabel::to, &map.to}}) {
    begin_line();
    print_space(out, label, *space);
  }
  begin_line();
  print_generation(out, old, map.old_space.capacity, map.old_space.used, map.old);
  if (old == cms_generation) return;
  begin_line();
  print_old_space(out, map.old_space);
}

void HeapPrintout::print_perm_gen(TextBuffer& out, const MetadataMap& map) const {
  using enum GenerationLabel;
  GenerationLabel label = collector_ == CollectorKind::parallel ? ps_perm_gen : compacting_perm_gen;
  if (collector_ == CollectorKind::cms) label = cms_perm_gen;
  print_generation(out, label, map.committed, map.used, {perm_.bottom, map.committed, map.reserved});
  if (label != cms_perm_gen) print_old_space(out, {perm_.bottom, map.used, map.committed});
  if (label == compacting_perm_gen) out.line(no_shared_spaces);
}

void HeapPrintout::print_metaspace(TextBuffer& out, const MetaspaceMap& map,
                                   const BeginLine& begin_line) const {
  if (perm_.reserved) {
    print_perm_gen(out, map.all);
    return;
  }
  for (const bool is_class_space : {false, true}) {
    const MetadataMap& part = is_class_space ? map.classes : map.all;
    if (!part.reserved) continue;
    begin_line();
    if (traits_->has_chunk_capacity) {
      out.line(metadata_with_capacity, is_class_space, part.used, part.in_chunks, part.committed,
               part.reserved);
    } else {
      out.line(metadata, is_class_space, part.used, part.committed, part.reserved);
    }
  }
}

}  // namespace gcsmith
