#pragma once

#include <span>

#include "emitters/hazards/hazard.h"

namespace gcsmith {

enum class Destination : std::uint8_t { any, console, file };

struct HazardKind {
  std::string_view name, description;
  std::string_view needs;  // in words, what `can_strike` asks
  bool (*can_strike)(const LogTraits& log);
  MakeHazard* make;
  Destination destination = Destination::any;
  bool damages = false;  // the file is no longer one that a JVM left, so a parser may refuse it
};

// In the order in which they happen to a log.
std::span<const HazardKind> hazard_kinds();
// Throws InputError.
const HazardKind& find_hazard(std::string_view name);
bool can_strike(const HazardKind& kind, const LogTraits& log);

}  // namespace gcsmith
