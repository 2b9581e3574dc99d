#pragma once

// What the legacy logs of all collectors share. A subclass lays out the pauses and the concurrent work.

#include "emitters/heap_printout.h"
#include "emitters/hotspot_names.h"
#include "emitters/legacy/file_layout.h"
#include "emitters/legacy/stamped_text.h"
#include "emitters/legacy/writer.h"

namespace gcsmith {

class LegacyWriter : public LogWriter {
 public:
  LegacyWriter(LegacyOptions options, ByteSink& sink)
      : LogWriter(sink), options_(std::move(options)), log_(text(), options_), file_(text(), options_) {}

  using LogWriter::on;
  void on(const JvmStart& start) override;
  void on(const Stop& stop) final;
  void on(const JvmExit& exit) final;

  struct Traits {
    int since;
    bool is_early;  // safepoint lines and the parts of a pause have fewer stamps, and System.gc() is the only
                    // cause
    bool blank_ends_title;  // rather than beginning what follows it
  };

 protected:
  virtual void print_pauses(const Stop& stop) = 0;
  // Only if the flags ask for it.
  virtual void print_stopped_time(const Stop& stop);

  StampedText& log() { return log_; }
  [[nodiscard]] const JvmSetup& setup() const { return *setup_; }
  [[nodiscard]] const LegacyOptions& options() const { return options_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] const HotSpotNames& names() const { return names_; }
  [[nodiscard]] const HeapPrintout& printout() const { return printout_; }
  [[nodiscard]] bool has_perm_gen() const { return static_cast<bool>(setup_->perm.reserved); }

  void open(const Collection& pause, bool blank_follows = false);
  void print_tenuring(const Tenuring& tenuring, bool with_ages);
  void put_classes(const Collection& pause);
  void print_heap_at_gc(hotspot::HeapMoment moment, const HeapMap& map);

 private:
  void print_application_time(const Moment& moment, Time running);
  void print_map(const HeapMap& map);

  LegacyOptions options_;
  StampedText log_;
  FileLayout file_;
  const JvmSetup* setup_ = nullptr;
  Traits traits_{};
  HotSpotNames names_;
  HeapPrintout printout_;
};

std::unique_ptr<LogWriter> make_legacy_generations_writer(LegacyOptions options, ByteSink& sink);
std::unique_ptr<LogWriter> make_legacy_g1_writer(LegacyOptions options, ByteSink& sink);

}  // namespace gcsmith
