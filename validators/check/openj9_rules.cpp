#include "validators/check/openj9_rules.h"

#include <bit>
#include <utility>

namespace gcsmith {

void OpenJ9Rules::check(const XmlElement& element) {
  if (element.name == "initialized" && *element.count("id") <= 1) forget();
  check_ids(element);
  if (element.name == "gc-start" || element.name == "gc-end") state_.is_starting = element.name == "gc-start";
  if (element.name == "mem-info" || element.name == "mem") check_memory(element);
  if (element.name == "scavenger-info") check_scavenge(element);
}

void OpenJ9Rules::check_ids(const XmlElement& element) {
  const Count id = element.count("id");
  if (!id) return;
  if (!state_.first_id || element.name == "initialized") state_.first_id = id;
  // Two threads may take their ids in one order and print in the other.
  constexpr std::int64_t longest_stride = 100;
  if (const Count last = std::exchange(state_.last_id, id);
      last && (*id == *last || *id < *last - 2 || *id > *last + longest_stride))
    findings_.add(element.line, "gc-id", "the id {} follows {}", *id, *last);
  const bool is_global = element.text("type") != "scavenge";
  if (element.name == "cycle-start") state_.cycles[is_global ? 1 : 0] = id;
  const Count context = element.count("contextid");
  if (*context > *state_.first_id && context != state_.cycles[0] && context != state_.cycles[1])
    findings_.add(element.line, "context", "no cycle with the id {} is under way", *context);
  if (element.name == "cycle-end") state_.cycles[is_global ? 1 : 0] = {};
}

void OpenJ9Rules::take_part(Whole& whole, const XmlElement& element) {
  if (whole.parts_left == 0) return;
  whole.free -= *element.size("free");
  whole.total -= *element.size("total");
  if (--whole.parts_left == 0 && (whole.free || whole.total)) {
    findings_.add(element.line, "sum",
                  "the parts differ from their whole by {} in what is free and {} in size", whole.free.count,
                  whole.total.count);
  }
}

void OpenJ9Rules::check_memory(const XmlElement& element) {
  const Size free = element.size("free");
  const Size total = element.size("total");
  // An outline in a manual has no figures.
  if (element.text("free").empty() && element.text("total").empty()) return;
  if (!free || !total || *free > *total) {
    findings_.add(element.line, "capacity", "{} is free of {}", excerpt(element.text("free")),
                  excerpt(element.text("total")));
    return;
  }
  if (const std::int64_t percent = *total ? *free * 100 / *total : 0; *element.count("percent") != percent)
    findings_.add(element.line, "sum", "{} of {} is {}%, and not {}", (*free).count, (*total).count, percent,
                  excerpt(element.text("percent")));
  const std::string_view type = element.text("type");
  if (element.name == "mem-info") {
    state_.heap = {*free, *total, 2};
    if (state_.is_starting) state_.nursery = state_.allocate = {};
  } else if (type == "nursery" || type == "tenure") {
    if (type == "tenure") state_.heap.parts_left = std::min(state_.heap.parts_left, 1);
    take_part(state_.heap, element);
    state_.area = {*free, *total, 2};
  } else {
    take_part(state_.area, element);
  }
  if (state_.is_starting && type == "nursery") state_.nursery = total;
  if (state_.is_starting && type == "allocate") state_.allocate = total;
}

void OpenJ9Rules::check_scavenge(const XmlElement& element) {
  const Count mask = element.count("tenuremask");
  const Count age = element.count("tenureage");
  if (const int lowest = std::countr_zero(static_cast<std::uint64_t>(*mask)); mask && *age != lowest)
    findings_.add(element.line, "threshold", "the tenure age is {}, but the mask begins at {}", *age, lowest);
  if (!state_.allocate || *state_.nursery < Bytes{100}) return;
  if (const std::int64_t tilt = *state_.allocate / (*state_.nursery / 100);
      *element.count("tiltratio") != tilt)
    findings_.add(element.line, "tilt", "the tilt ratio is {}, but the spaces give {}",
                  *element.count("tiltratio"), tilt);
}

}  // namespace gcsmith
