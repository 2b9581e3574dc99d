#pragma once

// The permanent generation of JDK 6 and 7, which each collector sizes in its own way. Source: permGen.cpp,
// psPermGen.cpp, cmsPermGen.cpp.

#include "sim/class_storage.h"
#include "sim/flags/java_flags.h"
#include "sim/start_up.h"

namespace gcsmith {

class PermGen final : public ClassStorage {
 public:
  PermGen(const JvmSetup& setup, JavaFlags& flags, const StartUp& start_up);

  bool load(const Cohort& loader) override { return load_below(threshold_, loader); }
  bool raise_threshold_and_load(const Cohort& loader) override { return load_below(unlimited, loader); }
  void unload_dead(Bytes live) override;
  void move_threshold() override;

 private:
  bool load_below(Bytes threshold, const Cohort& loader);
  void commit(Bytes size);

  CollectorKind collector_;
  Bytes base_, initial_, step_, most_growth_, threshold_;
  double min_free_;
  Bytes loaded_since_collection_;
  double usual_loading_ = 0, loading_deviation_ = 0;
};

}  // namespace gcsmith
