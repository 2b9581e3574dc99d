#include "app/files/table_exports.h"

#include "app/files/csv_rows.h"
#include "app/files/indented_records.h"
#include "app/files/insights_rows.h"
#include "app/files/rewindable.h"
#include "sim/text.h"

namespace gcsmith {

ByteSource rows_as_json(const std::string& name, ByteSource source) {
  constexpr std::size_t head_size = std::size_t{64} << 10U;
  const auto stream = std::make_shared<Rewindable>(std::move(source));
  std::vector<char> ignored(head_size);
  try {
    while (stream->seen().size() < head_size && stream->read(ignored) > 0) {
    }
  } catch (const InputError&) {
    ignored.clear();  // it is thrown again after the head
  }
  stream->rewind();
  stream->stop_remembering();
  const std::string_view head = without_byte_order_mark(stream->seen());
  if (is_insights_result(head)) return insights_rows(name, bytes_of(stream));
  if (is_indented_with_several_pods(head)) return indented_records(name, bytes_of(stream));
  if (const std::optional<char> separator = csv_separator(head))
    return csv_rows(name, bytes_of(stream), *separator);
  return bytes_of(stream);
}

}  // namespace gcsmith
