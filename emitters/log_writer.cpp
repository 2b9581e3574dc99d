#include "emitters/log_writer.h"

namespace gcsmith {

Stop regrouped(const Stop& stop, Regrouping how) {
  Stop view = stop;
  for (std::size_t index = 1; index < view.collections.size(); ++index) {
    Collection& young = view.collections[index - 1];
    Collection& full = view.collections[index];
    if (!full.continues_young) continue;
    if (how == Regrouping::split) {
      full.nested = false;
      young.duration = young.collecting;
      young.pools[Pool::heap].after = full.pools[Pool::heap].before;
    } else if (how == Regrouping::merged) {
      for (const Pool pool : {Pool::young, Pool::eden, Pool::survivor, Pool::old}) {
        full.pools[pool].before = young.pools[pool].before;
      }
    }
  }
  return view;
}

}  // namespace gcsmith
