#include "app/cli/fitting.h"

#include "app/cli/log_inputs.h"
#include "app/compare/table.h"
#include "app/in_parallel.h"

namespace gcsmith::cli {

Fit fit_logs(const Arguments& paths) {
  Observations observations;
  LogReader reader(observations);
  read_logs(paths, reader);
  if (observations.count() > 1)
    tell("gcsmith: warning: the log has several runs; the one with most collections is fitted");
  return fit_scenario(observations.longest(), reader.provenance(), usable_cores());
}

std::string likeness_table(const Fit& fit, const Phrasebook& words) {
  Table table{{"", words.say("fit.real"), words.say("fit.simulated"), words.say("fit.error"), ""}};
  const auto add = [&](std::string_view key, const auto& read, const auto& show) {
    const double real = read(fit.real);
    const double simulated = read(fit.simulated);
    if (real > 0)
      table.push_back({words.say(key), show(real), show(simulated),
                       fmt::format("{:+.1f}%", 100 * (simulated / real - 1)), ""});
  };
  const auto count = [](double number) { return fmt::format("{:.0f}", number); };
  const auto size = [](double bytes) { return in_words(whole_bytes(bytes)); };
  const auto rate = [&](double bytes) { return size(bytes) + "/s"; };
  const auto gauge = [](Gauge which) { return [which](const Span& span) { return span[which].value(); }; };
  add("fit.collections", std::mem_fn(&Span::collections), count);
  add("fit.old_collections", std::mem_fn(&Span::old_collections), count);
  add("fit.after", gauge(Gauge::after), size);
  add("fit.paused", std::mem_fn(&Span::paused), [](double time) { return in_words(from_seconds(time)); });
  add("page.allocation", gauge(Gauge::allocation), rate);
  add("page.promotion", gauge(Gauge::promotion), rate);
  return aligned(table);
}

}  // namespace gcsmith::cli
