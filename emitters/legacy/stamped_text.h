#pragma once

#include "emitters/legacy/options.h"
#include "emitters/legacy/patterns.h"
#include "emitters/records/text_buffer.h"
#include "sim/events.h"

namespace gcsmith {

// The text of a legacy log, with the stamps that its flags ask for.
class StampedText {
 public:
  StampedText(TextBuffer& text, const LegacyOptions& options)
      : out(text), dates_(options.dates), uptimes_(options.uptimes), ids_(options.ids) {}

  void leave_dates_out_of_pauses() { dates_inside_ = false; }

  void stamp(const Moment& moment, Count id = {}) { stamp(moment, id, dates_); }
  void stamp_inside(const Moment& moment, Count id) { stamp(moment, id, dates_ && dates_inside_); }

  // Two threads that stamp at once.
  void stamp_twice(const Moment& moment) {
    for (int count = dates_ ? 2 : 0; count > 0; --count) out.put(legacy::date_stamp, moment.date());
    for (int count = uptimes_ ? 2 : 0; count > 0; --count) out.put(legacy::time_stamp, moment.uptime);
  }

  TextBuffer& out;

 private:
  void stamp(const Moment& moment, Count id, bool with_date) {
    if (with_date) out.put(legacy::date_stamp, moment.date());
    if (uptimes_) out.put(legacy::time_stamp, moment.uptime);
    if (ids_ && id) out.put(legacy::id_stamp, *id);
  }

  bool dates_, uptimes_, ids_, dates_inside_ = true;
};

}  // namespace gcsmith
