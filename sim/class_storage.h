#pragma once

#include "sim/heap/space.h"

namespace gcsmith {

// Where class metadata lives: Metaspace, or before JDK 8 the permanent generation.
class ClassStorage {
 public:
  virtual ~ClassStorage() = default;

  // Loads the classes unless that would commit past the threshold for a collection.
  virtual bool load(const Cohort& loader) = 0;
  virtual bool raise_threshold_and_load(const Cohort& loader) = 0;
  // Call after a collection has traced loaders().
  virtual void unload_dead(Bytes live) = 0;
  virtual void move_threshold() = 0;

  [[nodiscard]] const MetaspaceMap& map() const { return map_; }
  Space& loaders() { return loaders_; }

 protected:
  Space loaders_;
  MetaspaceMap map_;
};

}  // namespace gcsmith
