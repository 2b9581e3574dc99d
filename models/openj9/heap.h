#pragma once

// OpenJ9's spaces, and the reporting that all its collections share.

#include "models/openj9/nursery_policy.h"
#include "models/openj9/tenure.h"

namespace gcsmith::openj9 {

class Heap {
 public:
  Heap(Vm& vm, Options given);

  [[nodiscard]] bool has_nursery() const { return options.policy == Policy::gencon; }
  [[nodiscard]] Memory memory() const;
  [[nodiscard]] HeapMap map() const;
  void note(const Note& note) const { vm_.timeline.note(note); }
  // Tells of a change of size, which takes a moment.
  void note_resize(ResizeReason reason, Bytes amount) const;

  // Exclusive access. Its first collection stands for the pause, and any others are nested in that one.
  void begin_stop(gcsmith::Operation operation);
  void end_stop();
  Collection& begin_increment(bool is_global, Cause cause);
  void end_increment(Collection& collection, const Memory& after, std::int64_t threads,
                     const References& references);
  // Runs one step of a collection, and gives its time.
  Duration run(Collection& collection, PhaseKind kind, const Cost& cost);

  // Those that a trace met. The JVM's own are among them as far as its objects are.
  [[nodiscard]] References references_in(const Census& census, double own_share) const;
  void count_large(Bytes bytes) { outside_buffers_ += bytes; }

  const Options options;
  NurseryPolicy policy;
  Space allocate;
  Bytes lent;  // of the survivor space, to the application, during a concurrent scavenge
  Tenure tenure;

 private:
  [[nodiscard]] std::int64_t remembered() const;
  void close(Collection& collection);

  Vm& vm_;
  Collection* pause_ = nullptr;
  HeapMap after_first_;
  Cost began_;
  Bytes allocated_, outside_buffers_;
  Duration last_increment_{};
};

}  // namespace gcsmith::openj9
