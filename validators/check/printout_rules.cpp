#include "validators/check/printout_rules.h"

#include "emitters/legacy/g1/patterns.h"
#include "emitters/unified/shenandoah/statistic_patterns.h"
#include "emitters/unified/step_patterns.h"

namespace gcsmith {

using namespace hotspot;

void PrintoutRules::check(std::int64_t line, const Record& record) {
  line_ = line;
  const auto start_table = [this](auto...) {
    last_age_ = 0;
    age_total_ = {};
  };
  unified::sh::prose_line.if_wrote(record, start_table);
  legacy::desired_survivor.if_wrote(record, start_table);
  unified::desired_survivor.if_wrote(record, start_table);
  unified::age_table.if_wrote(record, start_table);
  unified::age_table_with_threshold.if_wrote(record, start_table);
  age.if_wrote(record,
               [this](std::int64_t years, Size size, Size total) { check_age(years, *size, *total); });

  heap_title.if_wrote(record, [this] { is_at_exit_ = true; });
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

  g1_regions.if_wrote(record, [this](Size region, std::int64_t young, Size in_young, std::int64_t survivors,
                                     Size in_survivors) {
    const auto bytes_in = [region](std::int64_t count) {
      return scaled(*region, static_cast<double>(count));
    };
    if (survivors > young || *in_young != bytes_in(young) || *in_survivors != bytes_in(survivors))
      findings_.add(line_, "regions", "{} young regions and {} survivors of {} each do not make these sizes",
                    young, survivors, shown_as(*region));
  });
  legacy::task_time.if_wrote(record, [this](auto, Time, std::int64_t workers) { workers_ = workers; });
  const auto on_workers = [this](auto, auto least, double mean, auto most, auto difference, auto sum) {
    const double rounding = std::is_same_v<decltype(least), double> ? 0.05 : 0;
    check_workers({static_cast<double>(least), mean, static_cast<double>(most), static_cast<double>(sum)},
                  static_cast<double>(difference), rounding, 0.05);
  };
  legacy::worker_times.if_wrote(record, on_workers);
  legacy::worker_counts.if_wrote(record, on_workers);
  unified::outline_workers.if_wrote(record, [this](auto, auto least, auto mean, auto most, auto difference,
                                                   auto sum, std::int64_t workers) {
    workers_ = workers;
    check_workers({least.number, mean.number, most.number, sum.number}, difference.number, least.rounding(),
                  mean.rounding());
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

void PrintoutRules::check_workers(const Spread& spread, double difference, double rounding,
                                  double mean_rounding) {
  constexpr double slack = 1e-6;
  const auto workers = static_cast<double>(workers_);
  const double both = rounding + mean_rounding + slack;
  if (spread.least > spread.mean + both || spread.mean > spread.most + both) {
    findings_.add(line_, "workers", "the average {} does not lie between {} and {}", spread.mean,
                  spread.least, spread.most);
  } else if (std::abs(spread.most - spread.least - difference) > 3 * rounding + slack) {
    findings_.add(line_, "workers", "{} is not the difference of {} and {}", difference, spread.least,
                  spread.most);
  } else if (workers_ > 0 &&
             std::abs(spread.mean * workers - spread.sum) > mean_rounding * workers + rounding + slack) {
    findings_.add(line_, "workers", "{} workers with an average of {} do not make a sum of {}", workers_,
                  spread.mean, spread.sum);
  }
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
  // At the exit, threads still allocate between one line and the next.
  if (!is_at_exit_ || generation_->used_so_far < *generation_->used)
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
