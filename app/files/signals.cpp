#include "app/files/signals.h"

#include <csignal>
#include <set>
#include <thread>

namespace gcsmith {
namespace {

struct Temporaries {
  std::recursive_mutex mutex;
  std::set<std::filesystem::path> paths;
  std::set<int> process_groups;
};

Temporaries& temporaries() {
  static auto* const all = new Temporaries;  // a signal may come while the process exits
  return *all;
}

// A thread of its own may do what a signal handler may not.
void clean_up_after(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  const SignalsHeld held;
  for (const int group : temporaries().process_groups) ::kill(-group, SIGKILL);
  for (const std::filesystem::path& path : temporaries().paths) {
    std::error_code error;
    // A folder can gain a file while it is being emptied.
    for (int attempt = 0; attempt < 10 && (attempt == 0 || error); ++attempt)
      std::filesystem::remove_all(path, error);
  }
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
}

}  // namespace

SignalsHeld::SignalsHeld() : lock_(temporaries().mutex) {}

void remove_on_signal(const std::filesystem::path& path) {
  const SignalsHeld held;
  temporaries().paths.insert(path);
}

void keep_on_signal(const std::filesystem::path& path) {
  const SignalsHeld held;
  temporaries().paths.erase(path);
}

void kill_on_signal(int process_group) {
  const SignalsHeld held;
  temporaries().process_groups.insert(process_group);
}

void spare_on_signal(int process_group) {
  const SignalsHeld held;
  temporaries().process_groups.erase(process_group);
}

void install_signal_handlers() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction present {};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(clean_up_after, signals).detach();
}

}  // namespace gcsmith
