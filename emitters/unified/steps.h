#pragma once

// The timed steps of full collections, scavenges and marking pauses, at debug level. The model times a phase
// as a whole; the steps that do bookkeeping take their measured microseconds of it.

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

void print_full_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause, const Phase& phase,
                      const Internals& internals);
void print_scavenge_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                          const Internals& internals);
// G1's remark and cleanup.
void print_marking_steps(DecoratedText& log, const JvmSetup& setup, const Collection& pause,
                         const Internals& internals);
void print_preclean_steps(DecoratedText& log, Duration duration);

}  // namespace gcsmith
