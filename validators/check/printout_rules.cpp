#include "validators/check/printout_rules.h"

#include "emitters/legacy/patterns.h"
#include "emitters/unified/patterns.h"

namespace gcsmith {

using namespace hotspot;

void PrintoutRules::check(std::int64_t line, const Record& record) {
  line_ = line;
  const auto start_table = [this](auto...) {
    last_age_ = 0;
    age_total_ = {};
  };
  legacy::desired_survivor.if_wrote(record, start_table);
  unified::desired_survivor.if_wrote(record, start_table);
  age.if_wrote(record,
               [this](std::int64_t years, Size size, Size total) { check_age(years, *size, *total); });

  generation.if_wrote(record, [this](auto, Size capacity, Size used, auto...) {
    generation_ = Generation{capacity, used};
  });
  const auto on_space = [this](auto... values) { check_space(values...); };
  contiguous_space.if_wrote(record, on_space);
  mutable_space.if_wrote(record, on_space);
  space_with_offset_table.if_wrote(
      record, [this](Size capacity, std::int64_t percent, Address bottom, Address top, Address, Address end) {
        check_space(SpaceLabel::the, capacity, percent, bottom, top, end);
      });
  metadata.if_wrote(record, [this](bool, Size used, Size committed, Size reserved) {
    check_metadata(used, committed, reserved);
  });
  metadata_with_capacity.if_wrote(record, [this](bool, Size used, Size, Size committed, Size reserved) {
    check_metadata(used, committed, reserved);
  });

  const auto on_sample = [this](Size reserved, Size committed, double committed_percent, Size used,
                                double used_percent) {
    check_metadata(used, committed, reserved);
    check_share(reserved, committed, committed_percent);
    check_share(reserved, used, used_percent);
  };
  unified::heap_sample.if_wrote(record, on_sample);
  unified::metaspace_sample.if_wrote(record, on_sample);
}

void PrintoutRules::check_age(std::int64_t years, Bytes size, Bytes total) {
  if (last_age_ && years <= *last_age_) {
    findings_.add(line_, "age-total", "age {} follows age {}", years, *last_age_);
  } else if (last_age_ && total != age_total_ + size) {
    findings_.add(line_, "age-total", "the total is {}, but the ages add up to {}", total.count,
                  (age_total_ + size).count);
  }
  last_age_ = years;
  age_total_ = total;
}

void PrintoutRules::expect(Size printed, Bytes by_address, std::string_view what) {
  if (by_address < printed.lowest() || by_address > printed.highest()) {
    findings_.add(line_, "heap-printout", "{} is {}, but {} by the addresses", what, shown_as(*printed),
                  shown_as(by_address));
  }
}

void PrintoutRules::check_space(SpaceLabel label, Size capacity, std::int64_t percent, Address bottom,
                                Address top, Address end) {
  const Bytes used{top - bottom};
  const Bytes length{end - bottom};
  if (used < Bytes{} || used > length || !length) {
    findings_.add(line_, "capacity", "the space uses {} of {}", shown_as(used), shown_as(length));
    generation_.reset();
    return;
  }
  expect(capacity, length, "the space's capacity");
  if (const double exact = ratio(used, length) * 100;
      std::abs(exact - 0.5 - static_cast<double>(percent)) > 0.501) {
    findings_.add(line_, "heap-printout", "the space is {}% used, but {:.1f}% by the addresses", percent,
                  exact);
  }
  if (!generation_) return;
  generation_->capacity_so_far += length;
  generation_->used_so_far += used;
  if (label == SpaceLabel::eden) return;
  expect(generation_->capacity, generation_->capacity_so_far, "the generation's total");
  expect(generation_->used, generation_->used_so_far, "the generation's use");
  generation_.reset();
}

void PrintoutRules::check_share(Size reserved, Size part, double percent) {
  constexpr double rounding = 0.0051;
  const double lowest = ratio(part.lowest(), reserved.highest()) * 100 - rounding;
  const double highest = ratio(part.highest(), reserved.lowest()) * 100 + rounding;
  if (percent < lowest || percent > highest) {
    findings_.add(line_, "sum", "{} of {} is {:.2f}%, not {:.2f}%", shown_as(*part), shown_as(*reserved),
                  ratio(*part, *reserved) * 100, percent);
  }
}

void PrintoutRules::check_metadata(Size used, Size committed, Size reserved) {
  if (used.lowest() > committed.highest()) {
    findings_.add(line_, "capacity", "{} is used of {} committed", shown_as(*used), shown_as(*committed));
  } else if (committed.lowest() > reserved.highest()) {
    findings_.add(line_, "capacity", "{} is committed of {} reserved", shown_as(*committed),
                  shown_as(*reserved));
  }
}

}  // namespace gcsmith
