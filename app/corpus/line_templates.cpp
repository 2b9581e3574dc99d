#include "app/corpus/line_templates.h"

#include "emitters/json/json_lines.h"
#include "validators/read/line_anatomy.h"
#include "validators/read/log_reader.h"

namespace gcsmith {

std::string line_templates(std::string_view log) {
  StringSink out;
  JsonLines json(out);
  LineDissector dissector([&](const LineAnatomy& line) {
    std::string wording;
    std::vector<std::string> values;
    for (const Fragment& fragment : line.fragments) {
      wording += fragment.wording;
      values.insert(values.end(), fragment.values.begin(), fragment.values.end());
    }
    json.begin_line();
    json("line", Count{line.number});
    json("template", wording);
    json("fields", values);
    json.end_line();
  });
  EventSink nowhere;
  LogReader reader(nowhere, &dissector);
  reader.read("log", log);
  reader.finish();
  json.flush();
  return std::move(out.text);
}

}  // namespace gcsmith
