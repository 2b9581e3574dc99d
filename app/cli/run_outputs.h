#pragma once

// The files of one run: its logs and its truth. Nothing takes its place until `commit`.

#include "app/cli/run_request.h"
#include "app/files/log_folder.h"
#include "app/hazard_chain.h"
#include "emitters/hazards/press.h"

namespace gcsmith::cli {

struct Destinations {
  std::optional<std::string> log, folder, truth;
  bool force = false;
  OutputFile::Mode mode = OutputFile::Mode::replace_when_done;
  Hazards hazards;  // on the way to the log
};

class RunOutputs {
 public:
  RunOutputs(const Destinations& destinations, const RunRequest& request, const Simulation& simulation);

  // In the order in which each event must reach them.
  [[nodiscard]] std::vector<EventSink*> sinks() const;
  [[nodiscard]] TextBuffer& main_log() const {
    return chain_ ? chain_->input().text() : writers_.front()->text();
  }
  void flush();
  // Returns warnings.
  std::vector<std::string> commit();

 private:
  ByteSink& open_in_folder(const LogPlan& plan, const RunRequest& request, bool is_main_log);

  std::unique_ptr<LogFolder> folder_;  // it outlasts the files, which may lie in it
  std::vector<std::unique_ptr<OutputFile>> files_;
  std::vector<std::unique_ptr<LogWriter>> writers_;
  std::unique_ptr<TruthWriter> truth_;
  std::unique_ptr<Press> press_;
  std::unique_ptr<HazardChain> chain_;
};

}  // namespace gcsmith::cli
