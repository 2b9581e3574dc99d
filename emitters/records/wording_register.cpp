#include "emitters/records/wording_register.h"

#include <cstdlib>

namespace gcsmith {
namespace {

std::vector<const Wording*>& all() {
  static std::vector<const Wording*> wordings;
  return wordings;
}

}  // namespace

const std::vector<const Wording*>& written_wordings() { return all(); }

std::size_t register_wording(const Wording& wording) {
  if (all().size() == WordingMarks{}.size()) std::abort();  // the marks need more room
  all().push_back(&wording);
  return all().size() - 1;
}

}  // namespace gcsmith
