#pragma once

#include "sim/vm.h"

namespace gcsmith {

// A model of one collector. It decides, counts and reports events through its Vm; it never formats text.
// A call that returns false has set Vm::ending: the JVM is out of memory.
class Collector {
 public:
  virtual ~Collector() = default;

  // Lays the JVM's own objects into the new heap and aims the Vm's flow.
  virtual void boot(std::uint32_t jvm_source) = 0;

  // For notes, just after the start is reported and before the exit is.
  virtual void report_start() {}
  virtual void finish() {}

  // Small objects arrive in bulk: `fill` takes up to `room` of them, and then `make_room` decides what next.
  [[nodiscard]] virtual Bytes room() const = 0;
  virtual void fill(Bytes bytes) = 0;
  virtual bool make_room(Bytes request) = 0;

  // Objects of this size and more arrive one by one, through `allocate`.
  [[nodiscard]] virtual Bytes large_object_size() const = 0;
  virtual bool allocate(const Cohort& object) = 0;

  // A collection that the application or a tool asked for.
  virtual void collect(Operation operation, Cause cause) = 0;
  // Frees or grows Metaspace for classes that did not fit, and loads them.
  virtual bool make_room_for_classes(const Cohort& loader) = 0;

  // The application time at which the collector wants `wake` to be called.
  [[nodiscard]] Duration alarm() const { return alarm_; }
  virtual void wake() {}

  [[nodiscard]] virtual HeapMap map() const = 0;

 protected:
  void set_alarm(Duration application_time) { alarm_ = application_time; }

 private:
  Duration alarm_ = never;
};

}  // namespace gcsmith
