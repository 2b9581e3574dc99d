#pragma once

// Collects remedies, and spells their flags for one JVM.

#include "sim/diagnosis/remedies.h"

namespace gcsmith {

class RemedyList {
 public:
  explicit RemedyList(const JvmFacts& facts) : jvm(facts) {}

  // Flags that are set already are left out. So is the remedy, if that leaves none or the JDK may lack one.
  void offer(std::string_view key, const std::vector<std::string>& flags, Quantities figures = {});
  // The same for flags whose effect is not modelled.
  void offer_untried(std::string_view key, const std::vector<std::string>& flags);
  void advise(std::string_view key, Quantities figures = {}) { all.push_back({key, {}, std::move(figures)}); }

  void offer_heap(std::string_view key, double factor);
  // The heap grows by as much, so that old keeps its size.
  void offer_young(std::string_view key, std::int64_t factor);
  void offer_collector(CollectorKind collector);

  [[nodiscard]] bool runs(std::initializer_list<CollectorKind> collectors) const;
  [[nodiscard]] bool is_openj9() const { return is_of_openj9(jvm.collector); }
  // The flag's value, where it is known to be set.
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view flag) const;

  const JvmFacts& jvm;
  std::vector<Remedy> all;

 private:
  [[nodiscard]] bool is_set(const std::string& option) const;
  [[nodiscard]] std::vector<std::string> heap_flags(Bytes heap) const;
  void offer_memory(std::string_view key, Bytes heap, const std::vector<std::string>& more);
};

// The next size that people would type: 256m, 384m, 512m and so on.
Bytes round_size(Bytes size);
// "384m", "2g"
std::string flag_size(Bytes size);

}  // namespace gcsmith
