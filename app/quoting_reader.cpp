#include "app/quoting_reader.h"

#include "sim/input_error.h"

namespace gcsmith {

// The text is decoded here, and the reader gets it as plain lines.
void QuotingReader::read(const std::string& name, const ByteSource& source) {
  using enum LineSource::End;
  LineSource blocks(source);
  std::string_view rest;
  bool owes_nul = false;
  reader_.read(name, [&](std::span<char> buffer) -> std::size_t {
    while (rest.empty()) {
      if (std::exchange(owes_nul, false)) return std::string_view("\0", 1).copy(buffer.data(), 1);
      const std::optional<LineSource::Block> block = blocks.next();
      if (!block) return blocks.was_cut_short() ? throw CutShort(name) : 0;
      if (block->end == too_long)
        throw InputError("{}: a line is longer than {}MB", name, LineSource::longest_line >> 20U);
      rest = block->lines.substr(0, block->lines.size() - (block->end == line_feed ? 0 : 1));
      owes_nul = block->end == nul_run;
      lines_.write(owes_nul ? rest : block->lines);
    }
    const std::size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  });
}

}  // namespace gcsmith
