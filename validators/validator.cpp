#include "validators/validator.h"

namespace gcsmith {
namespace {

std::vector<EventSink*> present(std::vector<EventSink*> sinks) {
  std::erase(sinks, nullptr);
  return sinks;
}

}  // namespace

Validator::Validator(EventFile* truth)
    : truth_check_(truth != nullptr ? std::make_unique<TruthCheck>(*truth, findings_,
                                                                   [this] { return reader_.last_line(); })
                                    : nullptr),
      checks_(present({&event_rules_, &summary_, truth_check_.get()})) {}

void Validator::finish() {
  reader_.finish();
  if (truth_check_) truth_check_->finish(reader_.last_line(), counts().understood + counts().unparsed);
}

std::vector<std::string> Validator::report() const {
  std::vector<Finding> sorted = findings_.kept();
  std::ranges::stable_sort(sorted, {}, &Finding::line);
  std::vector<std::string> lines;
  lines.reserve(sorted.size());
  for (const Finding& finding : sorted) {
    lines.push_back(fmt::format("{}: {}: {}: {}", reader_.index().place_of(finding.line),
                                name_of(finding.standing), finding.rule, finding.message));
  }
  return lines;
}

}  // namespace gcsmith
