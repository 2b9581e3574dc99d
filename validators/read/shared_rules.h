#pragma once

#include "validators/read/assembler.h"
#include "validators/read/grammar.h"

namespace gcsmith {

// Reads what both HotSpot dialects word alike: stopped time, application time and the printout of the heap.
void add_shared_rules(Grammar& grammar, Assembler& events);

// Shenandoah's, but for its pauses and phases.
void add_shenandoah_messages(Grammar& grammar, Assembler& events);

// G1 has compared the heap's occupancy with the threshold for marking.
inline void note_occupancy(Assembler& events, bool requests_cycle, bool /*reason*/, Size occupancy,
                           Size request, Size threshold, double /*percent*/, note::Occasion occasion) {
  events.note(note::OccupancyAboveThreshold{requests_cycle, occasion, *occupancy, *request, *threshold});
}

inline Time time_of_ms(double milliseconds) {
  constexpr double longest_ms = 1e9;
  return from_seconds(std::min(milliseconds, longest_ms) / 1e3);
}

// Returns false for an age that no object can have.
inline bool set_age(Tenuring& tenuring, std::int64_t age, Size size) {
  const bool is_possible = age >= 1 && age <= static_cast<std::int64_t>(oldest_age);
  if (is_possible) tenuring.ages[static_cast<std::size_t>(age - 1)] = size;
  return is_possible;
}

inline void set_change(PoolChange& pool, Size before, Size after, Size capacity) {
  pool.before.used = before;
  pool.after = {after, capacity};
}

}  // namespace gcsmith
