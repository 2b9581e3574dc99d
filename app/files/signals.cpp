#include "app/files/signals.h"

#include <atomic>
#include <csignal>
#include <set>
#include <thread>

namespace gcsmith {
namespace {

struct Temporaries {
  std::recursive_mutex mutex;
  std::set<std::filesystem::path> paths;
  std::set<int> process_groups;
  bool defers = false;
  std::atomic<int> deferred_signal = 0;
};

Temporaries& temporaries() {
  static auto* const all = new Temporaries;  // a signal may come while the process exits
  return *all;
}

void clean_up_and_end(int signal) {
  const SignalsHeld held;
  for (const int group : temporaries().process_groups) ::kill(-group, SIGKILL);
  for (const std::filesystem::path& path : temporaries().paths) {
    std::error_code error;
    // A folder can gain a file while it is being emptied.
    for (int attempt = 0; attempt < 10 && (attempt == 0 || error); ++attempt)
      std::filesystem::remove_all(path, error);
  }
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
}

// A thread of its own may do what a signal handler may not.
void await_signals(sigset_t signals) {
  using Clock = std::chrono::steady_clock;
  // `timeout` and others send one signal twice, to the process and to its group.
  for (Clock::time_point insists_from = Clock::time_point::max();;) {
    int signal = 0;
    sigwait(&signals, &signal);
    const SignalsHeld held;
    if (!temporaries().defers || Clock::now() > insists_from) clean_up_and_end(signal);
    if (temporaries().deferred_signal.exchange(signal) == 0)
      insists_from = Clock::now() + std::chrono::seconds{1};
  }
}

}  // namespace

SignalsHeld::SignalsHeld() : lock_(temporaries().mutex) {}

InterruptionDeferred::InterruptionDeferred() {
  const SignalsHeld held;
  temporaries().defers = true;
}

InterruptionDeferred::~InterruptionDeferred() {
  const SignalsHeld held;
  temporaries().defers = false;
  if (is_interrupted()) clean_up_and_end(temporaries().deferred_signal);
}

bool is_interrupted() { return temporaries().deferred_signal != 0; }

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
  std::thread(await_signals, signals).detach();
}

}  // namespace gcsmith
