#include "validators/read/grammar.h"

#include "validators/read/shape.h"

namespace gcsmith {
namespace {

// Stands for a shape, whose text is its own.
constexpr Pattern<"{}", field::Rest> verbatim;

std::size_t initial_of(std::string_view text) { return static_cast<unsigned char>(text.front()); }

}  // namespace

void Grammar::add(std::string_view prefix, Apply apply) {
  prefix.remove_prefix(std::min(prefix.find_first_not_of(' '), prefix.size()));
  (prefix.empty() ? with_any_initial_ : by_initial_[initial_of(prefix)])
      .push_back(static_cast<std::uint16_t>(rules_.size()));
  rules_.push_back({std::move(apply)});
}

void Grammar::on_shapes(std::string_view file, Fit where, const std::function<bool()>& may_stand_here) {
  for (const std::string_view shape : shapes_in(file)) {
    first_shape_ = std::min(first_shape_, rules_.size());
    const std::string_view first_word = shape.substr(0, shape.find_first_of(" {"));
    add(shape.substr(0, shape.find('{')), [=, this](const char* text, bool /*starts_line*/) -> const char* {
      // Each line that is not modelled tries every shape with its initial, so most must fail at once.
      const char* const start = skip_blanks(text);
      if (is_loose_ || (first_word.size() > 1 && start[1] != first_word[1])) return nullptr;
      const char* const end = scan_shape(start, shape);
      if (end == nullptr || (where == Fit::at_end && !only_blanks_follow(end))) return nullptr;
      if (may_stand_here && !may_stand_here()) return nullptr;
      if (observer_ != nullptr)
        observer_->on_record(verbatim.record(verbatim.encode({text, end})), std::nullopt);
      return end;
    });
  }
}

const char* Grammar::scan_loosely(const char* text, const Wording& wording, std::span<const FieldScan> scans,
                                  Field* fields) {
  const LooseMatch match = gcsmith::scan_loosely(text, wording.text, scans, fields);
  has_run_out_ |= match.is_cut;
  return match.end > skip_blanks(text) ? match.end : nullptr;
}

// Patterns come before shapes, which are less particular.
const char* Grammar::try_each(const char* text, bool starts_line, std::uint16_t& matched) {
  has_refused_ = has_run_out_ = false;
  const std::vector<std::uint16_t>& likely = by_initial_[initial_of({skip_blanks(text), 1})];
  for (const bool are_shapes : {false, true}) {
    for (const std::vector<std::uint16_t>* indices : {&likely, &std::as_const(with_any_initial_)}) {
      const auto split = std::ranges::lower_bound(*indices, first_shape_);
      for (const std::uint16_t index :
           are_shapes ? std::span(split, indices->end()) : std::span(indices->begin(), split)) {
        const char* const end = rules_[index].apply(text, starts_line);
        if (end == nullptr) continue;
        has_news_ |= !std::exchange(rules_[index].has_matched, true);
        matched = index;
        return end;
      }
    }
  }
  return nullptr;
}

const char* Grammar::search(const char* text, bool starts_line, Guess& guess) {
  const char* end = rules_[guess.second].apply(text, starts_line);
  if (end == nullptr) end = try_each(text, starts_line, guess.second);
  if (end != nullptr) {
    std::swap(guess.first, guess.second);
  } else {
    stuck_ = {text, starts_line};
  }
  return end;
}

const char* Grammar::read_record(const char* text, bool starts_line, bool loosely) {
  std::uint16_t ignored = 0;
  is_loose_ = loosely;
  const char* const end = try_each(text, starts_line, ignored);
  is_loose_ = false;
  return end;
}

}  // namespace gcsmith
