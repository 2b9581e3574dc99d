#pragma once

#include <filesystem>
#include <mutex>

namespace gcsmith {

// Makes a closed pipe or a size limit an error of `write`, and removes temporary files when a signal ends the
// process.
void install_signal_handlers();

// A file, or a folder with all that is in it.
void remove_on_signal(const std::filesystem::path& path);
void keep_on_signal(const std::filesystem::path& path);

void kill_on_signal(int process_group);
void spare_on_signal(int process_group);

// Puts a signal off while a temporary file is made and noted.
class SignalsHeld {
 public:
  SignalsHeld();

 private:
  std::scoped_lock<std::recursive_mutex> lock_;
};

// While one exists, a signal only makes `is_interrupted` true, so that results can be saved; it ends the
// process when this object goes. A further signal, a second or more later, does not wait.
class InterruptionDeferred {
 public:
  InterruptionDeferred();
  InterruptionDeferred(const InterruptionDeferred&) = delete;
  InterruptionDeferred& operator=(const InterruptionDeferred&) = delete;
  ~InterruptionDeferred();
};

bool is_interrupted();

}  // namespace gcsmith
