#include "app/cli/run_outputs.h"

#include "app/files/signals.h"

namespace gcsmith::cli {
namespace {

// Returns the inputs and the outputs.
Arguments distinct_paths(const Destinations& destinations, const Arguments& inputs) {
  Arguments taken = inputs;
  const auto claim = [&](const std::string& path, std::string_view what) {
    for (std::size_t index = 0; index < taken.size(); ++index) {
      if (!is_same_file(path, taken[index])) continue;
      throw InputError("the {} cannot go to {}: that is {}", what, path == "-" ? "standard output" : path,
                       index < inputs.size() ? "an input" : "where the log goes");
    }
    taken.push_back(path);
  };
  if (!destinations.folder) claim(destinations.log.value_or("-"), "log");
  if (destinations.truth) claim(*destinations.truth, "truth");
  return taken;
}

}  // namespace

RunOutputs::RunOutputs(const Destinations& destinations, const RunRequest& request,
                       const Simulation& simulation) {
  Arguments taken = distinct_paths(destinations, request.input_files);
  const std::vector<LogPlan>& logs = simulation.logs();
  if (destinations.folder) {
    folder_ = std::make_unique<LogFolder>(*destinations.folder, destinations.force, std::move(taken),
                                          destinations.mode);
    for (const LogPlan& plan : logs)
      writers_.push_back(plan.make_writer(open_in_folder(plan, request, &plan == logs.data())));
  }
  OutputFile* truth = nullptr;
  if (destinations.truth)
    truth = files_.emplace_back(std::make_unique<OutputFile>(*destinations.truth, destinations.mode)).get();
  if (!destinations.folder) {
    files_.push_back(std::make_unique<OutputFile>(destinations.log.value_or("-"), destinations.mode));
    if (destinations.hazards.empty()) writers_.push_back(logs.front().make_writer(*files_.back()));
  }
  RunDescription run = simulation.describe(request.name);
  if (!destinations.hazards.empty()) {
    for (const HazardKind* kind : destinations.hazards) run.hazards.emplace_back(kind->name);
    press_ = std::make_unique<Press>(*files_.back(), truth, run);
    chain_ = std::make_unique<HazardChain>(destinations.hazards, simulation, request.scenario,
                                           request.settings, *press_);
  } else if (truth != nullptr) {
    truth_ = std::make_unique<TruthWriter>(*truth, run, *writers_.front());
  }
}

ByteSink& RunOutputs::open_in_folder(const LogPlan& plan, const RunRequest& request, bool is_main_log) {
  if (plan.kind == LogOutput::Kind::file) {
    return folder_->open(log_file_name(plan.path, plan.pid, request.settings.start),
                         {plan.file_count, plan.file_size, plan.writer_rotates, plan.marks_open_file,
                          plan.path.substr(0, plan.path.find_last_of("/\\") + 1)});
  }
  if (is_main_log) return folder_->open("gc.log", {});
  return folder_->open(plan.kind == LogOutput::Kind::standard_output ? "stdout.log" : "stderr.log", {});
}

std::vector<EventSink*> RunOutputs::sinks() const {
  std::vector<EventSink*> all;
  all.reserve(writers_.size() + 1);
  for (const auto& writer : writers_) all.push_back(writer.get());
  if (truth_) all.push_back(truth_.get());
  if (chain_) all.push_back(&chain_->input());
  return all;
}

void RunOutputs::flush() {
  for (const auto& writer : writers_) writer->text().flush();
  if (truth_) truth_->flush();
  if (press_) press_->flush();
}

std::vector<std::string> RunOutputs::commit() {
  flush();
  for (const auto& file : files_) file->close();
  const SignalsHeld held;  // a log and its truth take their places together
  std::vector<std::string> warnings = folder_ ? folder_->commit() : std::vector<std::string>{};
  for (const auto& file : files_) file->commit();
  for (const HazardKind* kind : chain_ ? chain_->missed() : Hazards{})
    warnings.push_back(fmt::format("this log had no place for the hazard {}", kind->name));
  return warnings;
}

}  // namespace gcsmith::cli
