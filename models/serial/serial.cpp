#include "models/serial/serial.h"

#include "models/serial/serial_collector.h"
#include "models/shared/heap_ergonomics.h"

namespace gcsmith {

CollectorPlan plan_serial(JavaFlags& flags, const Host& host) {
  JvmSetup setup = size_heap(flags, host);
  setup.collector = CollectorKind::serial;
  return plan_two_generations<SerialCollector>(setup, flags);
}

}  // namespace gcsmith
