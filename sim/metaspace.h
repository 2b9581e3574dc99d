#pragma once

// Class metadata. Committing past a threshold asks for a full collection; after one, the threshold moves so
// that 40% to 70% of it is free. Source: metaspace.cpp (MetaspaceGC). Chunks are not modelled one by one.

#include "sim/class_storage.h"
#include "sim/flags/java_flags.h"
#include "sim/shrink_damper.h"
#include "sim/start_up.h"

namespace gcsmith {

class Metaspace final : public ClassStorage {
 public:
  Metaspace(const JvmSetup& setup, JavaFlags& flags, const StartUp& start_up);

  bool load(const Cohort& loader) override;
  bool raise_threshold_and_load(const Cohort& loader) override;
  void unload_dead(Bytes live) override;
  void move_threshold() override;

  struct Traits;

 private:
  [[nodiscard]] MetaspaceMap map_with(const ClassesAtStart& base, Bytes loaded) const;

  const Traits& traits_;
  ClassesAtStart base_;
  Bytes class_space_, initial_threshold_, maximum_, min_step_, max_step_;
  double min_free_, max_free_;
  Bytes threshold_;
  ShrinkDamper damper_;
};

}  // namespace gcsmith
