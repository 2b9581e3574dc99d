#pragma once

// What must hold in OpenJ9's XML beyond its events: ids, contexts, and the figures that it gives twice.

#include "validators/check/findings.h"
#include "validators/read/xml_element.h"

namespace gcsmith {

class OpenJ9Rules {
 public:
  explicit OpenJ9Rules(Findings& findings) : findings_(findings) {}

  void forget() { state_ = {}; }
  void check(const XmlElement& element);

 private:
  // An area whose two parts follow it.
  struct Whole {
    Bytes free, total;
    int parts_left = 0;
  };

  struct State {
    Count last_id;
    std::array<Count, 2> cycles;  // the ids of the open scavenge and of the open global cycle
    Count first_id;
    Whole heap, area;
    Size nursery, allocate;  // as the collection began
    bool is_starting = false;
  };

  void check_ids(const XmlElement& element);
  void check_memory(const XmlElement& element);
  void take_part(Whole& whole, const XmlElement& element);
  void check_scavenge(const XmlElement& element);

  Findings& findings_;
  State state_;
};

}  // namespace gcsmith
