#pragma once

// One HTML file that needs nothing else. The data is JSON in it, and page.js draws it.

#include "emitters/explain/advice.h"
#include "emitters/report/chronicle.h"
#include "sim/overview.h"

namespace gcsmith {

struct ReportedRun {
  std::string name;
  CollectorKind collector{};
  const Chronicle* chronicle = nullptr;
};

struct Report {
  std::string title, subtitle;
  const Overview* overview = nullptr;  // of a single run
  WordedDiagnosis diagnosis;
  std::vector<std::vector<std::string>> table;  // of a comparison, with its heading
  std::vector<std::string> footnotes;
  std::vector<ReportedRun> runs;
};

std::string report_page(const Report& report, const Phrasebook& words);

}  // namespace gcsmith
