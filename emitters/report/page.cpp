#include "emitters/report/page.h"

#include <fmt/format.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <boost/algorithm/string/replace.hpp>

#include "sim/printable.h"

namespace gcsmith {
namespace {

class PageData {
 public:
  PageData(const Report& report, const Phrasebook& words) : words_(words) {
    json_.SetMaxDecimalPlaces(4);
    object([&] { write_report(report); });
  }

  // With no "<", nothing in it can end the element that holds it.
  [[nodiscard]] std::string text() const {
    return boost::algorithm::replace_all_copy(std::string(buffer_.GetString()), "<", "\\u003c");
  }

 private:
  void object(const auto& write) {
    json_.StartObject();
    write();
    json_.EndObject();
  }
  void array(const char* key, const auto& items, const auto& write) {
    if (key != nullptr) json_.Key(key);
    json_.StartArray();
    for (const auto& item : items) write(item);
    json_.EndArray();
  }
  void string(std::string_view text) {
    const std::string shown = printable(text);
    json_.String(shown.data(), static_cast<rapidjson::SizeType>(shown.size()));
  }
  void strings(const char* key, const auto& texts) {
    array(key, texts, [this](std::string_view text) { string(text); });
  }
  void text(std::string_view key, std::string_view value) {
    string(key);
    string(value);
  }
  void number(const char* key, double value) {
    json_.Key(key);
    json_.Double(value);
  }
  static double in_mb(Bytes size) { return ratio(size, mebibytes(1)); }
  void sizes(std::string_view key, std::initializer_list<Bytes> each) {
    string(key);
    array(nullptr, each, [this](Bytes size) { json_.Double(in_mb(size)); });
  }

  void write_picture(const char* key, const Picture& picture) {
    json_.Key(key);
    object([&] {
      for (const Pool pool :
           {Pool::heap, Pool::young, Pool::eden, Pool::survivor, Pool::old, Pool::metaspace}) {
        if (const Usage& usage = picture.pools[pool]; usage.used)
          sizes(name_of(pool), {*usage.used, *usage.capacity});
      }
      const auto oldest = std::ranges::find_if(picture.ages.rbegin(), picture.ages.rend(),
                                               [](Size age) { return static_cast<bool>(age); });
      if (oldest != picture.ages.rend())
        array("ages", std::span(picture.ages.begin(), oldest.base()),
              [this](Size age) { json_.Double(in_mb(*age)); });
      if (!picture.regions.empty()) text("regions", picture.regions);
      if (picture.live) number("live", in_mb(*picture.live));
      if (!picture.map) return;
      const HeapMap& map = *picture.map;
      number("reserved", in_mb(map.young.reserved + map.old.reserved));
      if (const FreeChunks& free = map.free_chunks; free.large.count + free.small.count > 0)
        sizes("holes", {free.large.total + free.small.total, free.large.largest});
      const auto& [small, medium, large] = map.young_pages;
      const auto& [old_small, old_medium, old_large] = map.old_pages;
      if (small || medium || large || old_small || old_medium || old_large)
        sizes("pages", {old_large, old_medium, old_small, large, medium});
      if (map.young.reserved) sizes("spare", {map.to.capacity ? map.to.capacity : map.from.capacity});
    });
  }

  void write_entry(const Entry& entry, std::size_t room) {
    object([&] {
      number("at", entry.at);
      text("kind", entry.comment.kind);
      if (entry.is_pause || entry.comment.kind == "kind.stall") number("ms", in_ms(entry.pause));
      if (entry.threshold) number("threshold", static_cast<double>(*entry.threshold));
      if (entry.seconds > 0) number("allocation", entry.allocated / as_double(mebibytes(1)) / entry.seconds);
      if (entry.seconds > 0 && entry.knows_promotion)
        number("promotion", entry.promoted / as_double(mebibytes(1)) / entry.seconds);
      if (entry.freed_from) sizes("freed", {entry.freed_from, entry.freed_to});
      write_picture("before", entry.before);
      write_picture("after", entry.after);
      text("headline", entry.comment.headline);
      if (room == 0) return;
      array("remarks", entry.comment.remarks, [this](const Remark& remark) { string(remark.text); });
      number("line", static_cast<double>(entry.line));
      strings("lines", abridged(entry.lines, room));
    });
  }

  // The first and the last lines of a pause tell most.
  static std::vector<std::string_view> abridged(const std::vector<std::string>& all, std::size_t room) {
    std::vector<std::string_view> lines(all.begin(), all.end());
    std::erase(lines, "");
    std::size_t head = 0;
    std::size_t tail = lines.size();
    while (head < tail) {
      const bool takes_head = head <= lines.size() - tail;
      const std::string_view line = lines[takes_head ? head : tail - 1];
      const std::size_t size =
          line.size() + 3 + 5 * static_cast<std::size_t>(std::ranges::count_if(line, [](char each) {
                              return each == '<' || each == '"' || each < ' ';
                            }));
      if (size > room) break;
      room -= size;
      takes_head ? ++head : --tail;
    }
    std::vector<std::string_view> kept(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(head));
    if (head < tail) kept.emplace_back("…");
    kept.insert(kept.end(), lines.begin() + static_cast<std::ptrdiff_t>(tail), lines.end());
    return kept;
  }

  void write_run(const ReportedRun& run, bool is_alone) {
    constexpr std::size_t room_for_lines = 1'600'000;
    const Chronicle& chronicle = *run.chronicle;
    const std::size_t room =
        is_alone ? room_for_lines / std::max<std::size_t>(chronicle.entries().size(), 1) : 0;
    object([&] {
      text("name", run.name);
      text("collector", name_of(run.collector));
      text("axis", words_.say(chronicle.has_times() ? "page.seconds" : "page.number"));
      if (chronicle.stride() > 1) text("thinned", words_.say("page.thinned", {chronicle.stride()}));
      array("events", chronicle.entries(), [&](const Entry& entry) { write_entry(entry, room); });
      array("phases", is_alone ? chronicle.phases() : std::vector<PhaseMark>{},
            [this](const PhaseMark& mark) {
              object([&] {
                number("at", mark.at);
                text("kind", name_of(mark.kind));
                number("ms", in_ms(mark.duration));
              });
            });
    });
  }

  [[nodiscard]] std::vector<std::array<std::string, 2>> headline_figures(const Overview& overview) const {
    std::vector<std::array<std::string, 2>> figures;
    const auto add = [&](bool is_known, std::string_view key, std::string value) {
      if (is_known) figures.push_back({words_.say(key), std::move(value)});
    };
    const Summary& pauses = overview.pauses;
    const bool has_pauses = pauses.pause_count > 0;
    const auto per_second = [](std::optional<double> rate) {
      return in_words(whole_bytes(rate.value_or(0))) + "/s";
    };
    add(static_cast<bool>(overview.span()), "page.span", in_words(*overview.span()));
    add(overview.throughput().has_value(), "page.throughput",
        fmt::format("{:.2f}%", overview.throughput().value_or(0) * 100));
    add(pauses.has_pause_times(), "page.pauses", in_words(pauses.pause_count));
    add(has_pauses, "page.p99", in_words(overview.histogram.percentile(0.99)));
    add(has_pauses, "page.longest", in_words(pauses.pause_max));
    add(true, "page.fulls", in_words(pauses.full_count));
    add(overview.allocation_rate().has_value(), "page.allocation", per_second(overview.allocation_rate()));
    add(overview.promotion_rate().has_value(), "page.promotion", per_second(overview.promotion_rate()));
    add(static_cast<bool>(overview.live_set()), "page.live", in_words(*overview.live_set()));
    return figures;
  }

  void write_report(const Report& report) {
    text("title", report.title);
    text("subtitle", report.subtitle);
    json_.Key("words");
    object([&] {
      for (const auto& [key, sentence] : words_.sentences()) {
        if (key.starts_with("page.") || key.starts_with("kind.") || key.starts_with("diagnosis"))
          text(key, sentence);
      }
    });
    const auto rows = [this](const auto& row) { strings(nullptr, row); };
    if (report.overview != nullptr) array("figures", headline_figures(*report.overview), rows);
    text("verdict", name_of(report.diagnosis.verdict));
    strings("remarks", report.diagnosis.remarks);
    array("advice", report.diagnosis.advice, [&](const Advice& each) {
      rows(std::array{each.title, each.evidence, each.remedy});
    });
    array("table", report.table, rows);
    strings("footnotes", report.footnotes);
    array("runs", report.runs, [&](const ReportedRun& run) { write_run(run, report.table.empty()); });
  }

  const Phrasebook& words_;
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> json_{buffer_};
};

}  // namespace

std::string report_page(const Report& report, const Phrasebook& words) {
  using std::string_view_literals::operator""sv;
  static const Dictionary parts{
#include "page_parts.inc"
  };
  const std::string_view library = parts.at("dygraph");
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="{}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>{}</title><style>{}</style></head>
<body><main></main><script type="application/json" id="data">{}</script>
<script>/* dygraphs, copyright Dan Vanderkam and others, MIT licence */
{}</script><script>{}{}{}{}</script></body></html>
)",
      words.language() == Language::zh ? "zh-Hans" : "en", words.say("page.title"), parts.at("style"),
      PageData(report, words).text(), library.substr(0, library.rfind("//# sourceMappingURL")),
      parts.at("common"), parts.at("heap"), parts.at("plots"), parts.at("page"));
}

}  // namespace gcsmith
