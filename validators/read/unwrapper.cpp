#include "validators/read/unwrapper.h"

#include <algorithm>

#include "validators/read/line_source.h"
#include "validators/read/stray_lines.h"

namespace gcsmith {

bool Unwrapper::can_go_deeper() const {
  constexpr std::size_t most_layers = 3;
  return layers_.size() < most_layers && layers_.back().wrapper->is_json();
}

bool Unwrapper::read(std::string_view line) {
  Layer& outer = layers_.front();
  if (outer.wrapper->unwrap(line, outer.contents)) {
    pass_on(0, {}, {});
    return true;
  }
  if (!line.starts_with('{') && find_record(line, 0) != std::string_view::npos) return false;
  on_line_({line, {}, false});
  return true;
}

// NOLINTBEGIN(misc-no-recursion): once for each layer
void Unwrapper::pass_on(std::size_t depth, std::string_view stream, std::string_view source) {
  constexpr std::size_t most_sources = 1000;
  Layer& layer = layers_[depth];
  for (const Wrapper::Content& content : layer.contents) {
    const std::string_view its_stream = content.stream.empty() ? stream : content.stream;
    const std::string_view its_source = content.source.empty() ? source : content.source;
    if (!content.goes_on && layer.parts.empty()) {
      split(content.text, depth + 1, its_stream, its_source);
      continue;
    }
    const auto parts = layer.parts.try_emplace({std::string(its_stream), std::string(its_source)}).first;
    parts->second += content.text;
    layer.held_bytes += content.text.size();
    if (content.goes_on && layer.held_bytes < LineSource::longest_line && layer.parts.size() < most_sources)
      continue;
    const auto whole = layer.parts.extract(parts);
    layer.held_bytes -= whole.mapped().size();
    split(whole.mapped(), depth + 1, its_stream, its_source);
  }
}

// A shipper may have gathered the lines of one pause into one record.
void Unwrapper::split(std::string_view text, std::size_t depth, std::string_view stream,
                      std::string_view source) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    start += line.size() + 1;
    if (depth == layers_.size() && on_line_({line, stream, true, source})) continue;
    if (Layer& layer = layers_[depth]; layer.wrapper->unwrap(line, layer.contents)) {
      pass_on(depth, stream, source);
    } else {
      on_line_({line, stream, false, source});
    }
  }
}
// NOLINTEND(misc-no-recursion)

bool Unwrapper::has_parts() const {
  return std::ranges::any_of(layers_, [](const Layer& layer) { return !layer.parts.empty(); });
}

void Unwrapper::flush() {
  for (std::size_t depth = 0; depth < layers_.size(); ++depth) {
    layers_[depth].held_bytes = 0;
    for (const auto& [origin, text] : std::exchange(layers_[depth].parts, {}))
      split(text, depth + 1, origin.first, origin.second);
  }
}

}  // namespace gcsmith
