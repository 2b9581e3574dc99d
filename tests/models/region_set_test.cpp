#include "models/shared/region_set.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace gcsmith::g1 {
namespace {

RC_GTEST_PROP(RegionSet, HoldsWhatAPlainSetDoes, ()) {
  RegionSet set(300);
  std::set<std::int64_t> plain;
  for (int step = 0; step < 40; ++step) {
    const Run run{*rc::gen::resize(100, rc::gen::inRange(0, 200)),
                  *rc::gen::resize(100, rc::gen::inRange(1, step % 4 == 0 ? 100 : 9))};
    std::int64_t held = 0;
    for (std::int64_t region = run.first; region < run.end(); ++region)
      held += static_cast<std::int64_t>(plain.erase(region));
    RC_ASSERT(set.remove(run) == held);
    if (step % 3 == 0) continue;
    set.add(run);
    for (std::int64_t region = run.first; region < run.end(); ++region) plain.insert(region);
  }
  RC_ASSERT(set.size() == std::ssize(plain));
  if (!plain.empty()) RC_ASSERT(set.take_highest(1).first == plain.extract(--plain.end()).value());
  for (std::int64_t last = -2; set.size() > 0;) {
    const Run run = set.take_lowest(300);
    RC_ASSERT(run.first > last + 1);
    for (last = run.first - 1; last + 1 < run.end();) RC_ASSERT(plain.erase(++last) == 1U);
  }
}

}  // namespace
}  // namespace gcsmith::g1
