#pragma once

// Gives a parser random logs, and shrinks each failure that no cause found so far explains.

#include <atomic>

#include "app/files/signals.h"
#include "app/files/whole_files.h"
#include "app/fuzz/casebook.h"
#include "app/fuzz/probe.h"

namespace gcsmith {

struct CampaignPlan {
  ParserCommand parser;
  Choices choices;
  std::vector<std::string> required;
  std::uint64_t seed = 1;
  std::size_t jobs = 1, runs = 0;
  Duration time = never;
};

class Campaign {
 public:
  // Probes the parser. Throws InputError if it reads nothing.
  Campaign(CampaignPlan plan, Casebook& casebook);

  // `on_run` may be called from several threads. A signal that is deferred ends it as the time would.
  void run(const std::function<void()>& on_run);

  [[nodiscard]] const Support& support() const { return support_; }
  std::size_t runs = 0, failed_runs = 0, refused_damage = 0, not_looked_into = 0;
  std::int64_t compared = 0;

 private:
  // A log is made again when it is needed, for it is far larger than this.
  struct Trial {
    Recipe recipe;
    std::size_t first = 0, end = 0;  // no end: the whole log
    Verdict verdict;
    Tags setting;
    std::vector<Tags> events;
    Profile profile;
    bool was_run = false;

    [[nodiscard]] Excerpt log() const;
  };

  [[nodiscard]] bool has_time() const {
    return std::chrono::steady_clock::now() - began_ < plan_.time && !is_interrupted();
  }
  [[nodiscard]] Duration timeout() const;
  Recipe draw();
  // Gives nothing if a signal came meanwhile.
  std::optional<Verdict> ask(const Excerpt& log, std::size_t job, Duration timeout);
  void run_all(std::vector<Trial>& trials, const std::function<void()>& on_run);
  bool is_only_slow(const Failure& failure);
  void investigate(const Trial& trial);
  void unmask(const Trial& trial, std::vector<Trial>& stretches);
  void investigate_unexplained();

  CampaignPlan plan_;
  Casebook& casebook_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  ScratchFolder scratch_;
  std::vector<ParserDriver> drivers_;
  Support support_;
  Random random_;
  std::vector<Trial> not_shrunk_;
  std::set<std::string> unmasked_;
  std::atomic<Duration> slowest_{};
  std::atomic<bool> has_hung_ = false;
};

}  // namespace gcsmith
