#include "validators/read/other_pods.h"

#include "validators/read/stray_lines.h"

namespace gcsmith {

OtherPods::Turn OtherPods::sort(const Unwrapper::Line& line, std::int64_t number) {
  if (line.source.empty() || line.source == first_) return Turn::now;
  if (first_.empty()) {
    if (is_jvm_output(line.text)) first_ = line.source;
    return Turn::now;
  }
  auto place = places_.find(line.source);
  if (place == places_.end()) {
    if (!is_jvm_output(line.text)) return Turn::none;
    place = places_.emplace(line.source, waiting_.size()).first;
    waiting_.emplace_back();
  }
  Pod& pod = waiting_[place->second];
  pod.lines.push_back({number, std::string(line.text), std::string(line.stream)});
  pod.has_record = pod.has_record || find_record(" " + pod.lines.back().text, 0) != std::string_view::npos;
  bytes_ += sizeof(Line) + line.text.size();
  return Turn::later;
}

}  // namespace gcsmith
