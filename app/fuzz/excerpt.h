#pragma once

// The part of a sample's log that a parser is given.

#include "app/corpus/event_tags.h"
#include "app/corpus/sample.h"
#include "app/fuzz/verdict.h"

namespace gcsmith {

// Such as "unified-g1".
std::string dialect_name(const Recipe& recipe);

class Excerpt {
 public:
  explicit Excerpt(const Recipe& recipe);

  [[nodiscard]] const Sample& sample() const { return *sample_; }
  [[nodiscard]] const Recipe& recipe() const { return sample_->recipe; }
  // The log's header stays, for parsers tell dialects by it, and so does the end of an XML document.
  [[nodiscard]] Excerpt between(std::size_t from, std::size_t to) const;
  // A stretch of about that size, from a place that the seed picks.
  [[nodiscard]] Excerpt at_most(Bytes size) const;
  [[nodiscard]] Excerpt without_header() const;
  [[nodiscard]] bool has_hole() const { return header_ > 0 && first > header_; }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool has_gc_output() const;
  [[nodiscard]] Acceptable acceptable() const;
  // Whether the validator finds no more in it than its hazard explains.
  [[nodiscard]] bool is_valid() const;
  // Whether a concurrent cycle is under way before each passage, and after the last.
  [[nodiscard]] std::vector<bool> in_cycle() const;

  // What holds for the whole of it, and for each of its events.
  [[nodiscard]] Tags setting() const;
  [[nodiscard]] std::vector<Tags> events() const;

  std::size_t first = 0, end = 0;  // passages

 private:
  [[nodiscard]] std::array<std::span<const Passage>, 3> parts() const;

  std::shared_ptr<const Sample> sample_;
  std::size_t header_ = 0;
};

}  // namespace gcsmith
