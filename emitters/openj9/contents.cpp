#include "emitters/openj9/contents.h"

#include <fmt/compile.h>

#include <bit>

#include "emitters/openj9/patterns.h"

namespace gcsmith::openj9 {
namespace {

using xml::AreaName;

constexpr std::size_t finalized = 2;

std::int64_t percent_free(const Area& area) { return area.total ? area.free * 100 / area.total : 0; }

void begin_area(TextBuffer& out, std::size_t depth, AreaName name, const Area& area) {
  out.put(xml::area, 2 * depth, name, area.free, area.total, percent_free(area));
}

void print_parts(TextBuffer& out, std::size_t depth, AreaName whole, const Area& first, const Area& second) {
  out.line(xml::has_content);
  begin_area(out, depth + 1, static_cast<AreaName>(index_of(whole) + 1), first);
  out.line(xml::is_empty);
  begin_area(out, depth + 1, static_cast<AreaName>(index_of(whole) + 2), second);
  out.line(xml::is_empty);
  out.line(xml::closing, 2 * depth, "mem");
}

void print_references(TextBuffer& out, const References& found, std::int64_t strings, bool is_of_2019) {
  if (found.met[finalized] > 0) out.line(xml::finalization, found.met[finalized], found.cleared[finalized]);
  if (found.locks > 0) out.line(xml::synchronizers, found.locks);
  for (std::size_t kind = 0; kind < found.met.size(); ++kind) {
    if (kind == finalized || found.met[kind] == 0) continue;
    out.put(xml::references, kind, found.met[kind], found.cleared[kind], found.cleared[kind]);
    if (kind == 0) out.put(xml::soft_threshold, found.soft_age_limit);
    out.line(xml::is_empty);
  }
  if (strings > 0) out.line(xml::string_constants, strings);
  if (found.locks > 0 && !is_of_2019) out.line(xml::monitors, found.locks);
}

}  // namespace

void print_memory(TextBuffer& out, std::size_t depth, std::int64_t id, const Memory& memory,
                  const ReferenceCounts& enqueued) {
  const Area nursery = memory.allocate + memory.survivor;
  const Area tenure = memory.small_objects + memory.large_objects;
  const Area all = nursery + tenure;
  out.line(xml::memory, 2 * depth, id, all.free, all.total, percent_free(all));
  if (nursery.total) {
    begin_area(out, depth + 1, AreaName::nursery, nursery);
    print_parts(out, depth + 1, AreaName::nursery, memory.allocate, memory.survivor);
  }
  begin_area(out, depth + 1, AreaName::tenure, tenure);
  if (memory.dark) out.put(xml::dark, *memory.dark);
  if (memory.fragmented) out.put(xml::fragmented, *memory.fragmented);
  memory.large_objects.total
      ? print_parts(out, depth + 1, AreaName::tenure, memory.small_objects, memory.large_objects)
      : out.line(xml::is_empty);
  const std::int64_t references = enqueued[0] + enqueued[1] + enqueued[3];
  if (references + enqueued[finalized] > 0)
    out.line(xml::pending_finalizers, 2 * depth + 2, enqueued[finalized], references);
  if (nursery.total) out.line(xml::remembered, 2 * depth + 2, memory.remembered);
  out.line(xml::closing, 2 * depth, "mem-info");
}

void print_scavenge(TextBuffer& out, const Scavenge& scavenge, bool is_of_2019) {
  if (scavenge.is_last) {
    std::array<char, 8> mask{};
    const char* end = fmt::format_to(mask.data(), FMT_COMPILE("{:4x}"), scavenge.tenure_mask);
    out.line(xml::scavenger_info, std::countr_zero(scavenge.tenure_mask), std::string_view(mask.data(), end),
             scavenge.tilt);
  }
  if (scavenge.flipped.bytes)
    out.line(xml::copied, false, scavenge.flipped.objects, scavenge.flipped.bytes, scavenge.discarded);
  if (scavenge.tenured.bytes)
    out.line(xml::copied, true, scavenge.tenured.objects, scavenge.tenured.bytes,
             scavenge.discarded_in_tenure);
  if (scavenge.not_flipped.bytes)
    out.line(xml::copy_failed, false, scavenge.not_flipped.objects, scavenge.not_flipped.bytes);
  if (scavenge.not_tenured.bytes)
    out.line(xml::copy_failed, true, scavenge.not_tenured.objects, scavenge.not_tenured.bytes);
  print_references(out, scavenge.references, 0, is_of_2019);
  if (const std::int64_t steps = scavenge.tenure_growth / kibibytes(64); steps > 0)
    out.line(xml::growth_in_scavenge, scavenge.tenure_growth, steps,
             std::min(Duration{std::chrono::microseconds{30}} * steps, scavenge.time / 2));
  if (scavenge.is_aborted) out.line(xml::warning, "aborted collection due to insufficient free space");
}

void print_operation(TextBuffer& out, const Operation& operation, bool is_of_2019) {
  constexpr std::int64_t strings_of_the_jvm = 2900;
  const Amount& amount = operation.amount;
  switch (operation.kind) {
    case PhaseKind::scan_remembered_set: out.line(xml::scan, amount.objects, amount.bytes); break;
    case PhaseKind::clean_cards: out.line(xml::final_cleaning, operation.count, amount.bytes); break;
    case PhaseKind::class_unloading: {
      const Duration freeing = amount.objects > 0 ? operation.time / 3 : Duration{};
      out.line(xml::unloading, operation.of, operation.count, amount.objects, operation.time - 2 * freeing,
               freeing, freeing);
      break;
    }
    default:
      // Arrays of primitives are marked and not scanned.
      out.line(xml::trace_info, amount.objects, amount.objects - amount.objects / 7,
               std::min(amount.bytes, Bytes{32} * amount.objects));
      print_references(out, operation.references, strings_of_the_jvm, is_of_2019);
  }
}

}  // namespace gcsmith::openj9
