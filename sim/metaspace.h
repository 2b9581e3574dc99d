#pragma once

// Class metadata. Committing past a threshold asks for a full collection; after one, the threshold moves so
// that 40% to 70% of it is free. Source: metaspace.cpp (MetaspaceGC). Chunks are not modelled one by one.

#include "sim/flags/java_flags.h"
#include "sim/heap/space.h"
#include "sim/shrink_damper.h"
#include "sim/start_up.h"

namespace gcsmith {

class Metaspace {
 public:
  Metaspace(const JvmSetup& setup, JavaFlags& flags, const StartUp& start_up);

  [[nodiscard]] const MetaspaceMap& map() const { return map_; }

  // Loads the classes unless that would commit past the threshold.
  bool load(const Cohort& loader);
  bool raise_threshold_and_load(const Cohort& loader);
  // Call after a full collection has traced loaders().
  void unload_dead(Bytes live);
  void move_threshold();

  Space& loaders() { return loaders_; }
  [[nodiscard]] bool unloads_classes() const { return unloads_; }

  struct Traits;

 private:
  [[nodiscard]] MetaspaceMap map_with(const ClassesAtStart& base, Bytes loaded) const;

  const Traits& traits_;
  ClassesAtStart base_;
  Bytes class_space_, initial_threshold_, maximum_, min_step_, max_step_;
  double min_free_, max_free_;
  bool unloads_;
  Space loaders_;
  MetaspaceMap map_;
  Bytes threshold_;
  ShrinkDamper damper_;
};

}  // namespace gcsmith
