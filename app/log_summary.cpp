#include "app/log_summary.h"

#include "app/privacy/shapes.h"
#include "emitters/json/event_writer.h"
#include "sim/printable.h"

namespace gcsmith {
namespace {

struct ListedShape {
  std::string shape, file;
  Count first_line, count;
};

void describe(auto& visit, const ListedShape& listed) {
  visit("shape", listed.shape);
  visit("file", listed.file);
  visit("first_line", listed.first_line);
  visit("count", listed.count);
}

void write_provenance(JsonLines& json, const Provenance& provenance) {
  json("dialect", provenance.dialect);
  json("collector", provenance.collector());
  json("jdk_min", provenance.oldest_jdk());
  json("jdk_max", provenance.newest_jdk());
  std::vector<std::string> decorators;
  for (std::size_t index = 0; index < decorator_count; ++index) {
    if (provenance.decorators[index]) decorators.emplace_back(names_of<Decorator>[index]);
  }
  json("decorators", decorators);
}

void write_time_figures(JsonLines& json, const Overview& overview) {
  json("runs", Count{overview.runs});
  if (overview.first.epoch_ms) json("first_date", date_text(overview.first));
  if (overview.last.epoch_ms) json("last_date", date_text(overview.last));
  const Time span = overview.span();
  if (span) json("span_s", seconds(*span));
  if (const auto throughput = overview.throughput())
    json("throughput_percent", std::round(1e5 * *throughput) / 1e3);
  if (overview.pauses.pause_count == 0) return;
  for (const auto& [key, share] : {std::pair("pause_p50_ms", 0.5),
                                   {"pause_p90_ms", 0.9},
                                   {"pause_p99_ms", 0.99},
                                   {"pause_p999_ms", 0.999}})
    json(key, in_ms(overview.histogram.percentile(share)));
}

template <class Enum>
void write_tallies(JsonLines& json, std::string_view key, std::span<const Overview::Tally> tallies) {
  json.object(key, [&] {
    for (std::size_t index = 0; index < tallies.size(); ++index) {
      if (tallies[index].count == 0) continue;
      json.object(index == 0 ? "not_shown" : names_of<Enum>[index], [&] {
        json("count", Count{tallies[index].count});
        json("total_ms", in_ms(tallies[index].total));
        json("max_ms", in_ms(tallies[index].longest));
      });
    }
  });
}

void write_heap_figures(JsonLines& json, const Overview& overview) {
  for (const auto& [key, rate] : {std::pair("allocation_mb_per_s", overview.allocation_rate()),
                                  {"promotion_mb_per_s", overview.promotion_rate()}}) {
    if (rate) json(key, std::round(*rate / as_double(mebibytes(1)) * 1e4) / 1e4);
  }
  json("collection_count", Count{overview.freeings});
  json("mean_after_gc_bytes", overview.mean_after_gc());
  json("live_set_bytes", overview.live_set());
  json("after_last_full_bytes", overview.after_last_full);
  json("heap_capacity_bytes", overview.heap_capacity);
}

void write_ledger(JsonLines& json, const LogReader& reader) {
  for (std::size_t listing = 0; listing < names_of<Listing>.size(); ++listing) {
    std::vector<ListedShape> shapes;
    for (const Ledger::Entry& entry : reader.ledger().entries(static_cast<Listing>(listing))) {
      const LineIndex::Place place = reader.index().locate(entry.first_line);
      const std::string shape = without_private_text(static_cast<Listing>(listing), entry.shape);
      if (const auto same = std::ranges::find(shapes, shape, &ListedShape::shape); same != shapes.end()) {
        same->count = *same->count + entry.count;
      } else {
        shapes.push_back(
            {shape, printable(place.file.substr(place.file.rfind('/') + 1)), place.line, entry.count});
      }
    }
    json(names_of<Listing>[listing], shapes);
  }
}

}  // namespace

void write_summary(ByteSink& sink, const Overview& overview, const LogReader& reader) {
  JsonLines json(sink);
  json.begin_line();
  Summary pauses = overview.pauses;
  // A line that was not understood may be a pause, so "none" is not known.
  if (pauses.pause_count == 0) pauses.collections += reader.counts().unparsed;
  write_pause_figures(json, pauses);
  json("unparsed_lines", Count{reader.counts().unparsed});
  json("skipped_lines", Count{reader.counts().skipped});
  write_provenance(json, reader.provenance());
  write_time_figures(json, overview);
  write_tallies<CollectionKind>(json, "by_kind", overview.by_kind);
  write_tallies<Cause>(json, "by_cause", overview.by_cause);
  write_heap_figures(json, overview);
  write_ledger(json, reader);
  json.end_line();
  json.flush();
}

}  // namespace gcsmith
