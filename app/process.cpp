#include "app/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <csignal>
#include <thread>
#include <utility>

#include "app/files/file_errors.h"
#include "app/files/signals.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;

// gcsmith blocks or ignores some signals, and a child would inherit that.
int spawn(pid_t& pid, std::vector<std::string> command, const posix_spawn_file_actions_t& actions) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  const SignalsHeld held;
  const int error = posix_spawnp(&pid, words.front(), &actions, &attributes, words.data(), environ);
  if (error == 0) kill_on_signal(pid);
  posix_spawnattr_destroy(&attributes);
  return error;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::string& folder) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::array<int, 3> its_ends{};
  for (std::size_t stream = 0; stream < pipes_.size(); ++stream) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_on("start", command.front());
    its_ends.at(stream) = ends.at(stream == 0 ? 0 : 1);
    pipes_.at(stream) = ends.at(stream == 0 ? 1 : 0);
    posix_spawn_file_actions_adddup2(&actions, its_ends.at(stream), static_cast<int>(stream));
  }
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int error = spawn(pid_, command, actions);
  posix_spawn_file_actions_destroy(&actions);
  std::ranges::for_each(its_ends, ::close);
  if (error == 0) return;
  std::ranges::for_each(pipes_, ::close);
  errno = error;
  fail_on("start", command.front());
}

Process::~Process() {
  // It has not been reaped, so its number is still its own.
  ::kill(-pid_, SIGKILL);
  spare_on_signal(pid_);
  ::waitpid(pid_, nullptr, 0);
  for (const int pipe : pipes_) {
    if (pipe >= 0) ::close(pipe);
  }
}

void Process::send(std::string_view text, Duration timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  ::fcntl(pipes_[0], F_SETFL, O_NONBLOCK);
  while (!text.empty() && std::chrono::steady_clock::now() < deadline && !is_interrupted()) {
    const ssize_t count = ::write(pipes_[0], text.data(), text.size());
    if (count < 0 && errno != EAGAIN) return;
    text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    // It may be waiting for its own output to be read.
    if (count < 0) collect(1ms);
  }
}

void Process::close_input() { ::close(std::exchange(pipes_[0], -1)); }

// Returns whether anything came, or a pipe closed.
bool Process::collect(Duration timeout) {
  constexpr std::size_t most_kept = std::size_t{16} << 20U;
  std::array<pollfd, 2> waiting{{{pipes_[1], POLLIN, 0}, {pipes_[2], POLLIN, 0}}};
  if (::poll(waiting.data(), waiting.size(), static_cast<int>(timeout / 1ms)) <= 0) return false;
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    if (waiting.at(index).revents == 0) continue;
    std::string& text = index == 0 ? out : err;
    std::array<char, 16384> buffer{};
    const ssize_t count = ::read(waiting.at(index).fd, buffer.data(), buffer.size());
    if (count <= 0) ::close(std::exchange(pipes_.at(index + 1), -1));
    text.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (text.size() > 2 * most_kept) text.erase(0, most_kept);
  }
  return true;
}

void Process::look_for_end() {
  siginfo_t info{};
  if (::waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return;
  has_ended = true;
  (info.si_code == CLD_EXITED ? status : signal) = info.si_status;
  // What it left running would hold the pipes open.
  ::kill(-pid_, SIGKILL);
  // One that has left the group may write on for ever. No pipe holds more than these reads take.
  constexpr int most_reads = 128;
  for (int reads = 0; reads < most_reads && (pipes_[1] >= 0 || pipes_[2] >= 0) && collect({}); ++reads) {
  }
}

bool Process::await(Duration timeout, bool line_is_enough) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  for (Duration nap = 50us; !has_ended && !(line_is_enough && out.find('\n') != std::string::npos);
       look_for_end()) {
    if (std::chrono::steady_clock::now() > deadline || is_interrupted()) return false;
    if (pipes_[1] >= 0 || pipes_[2] >= 0) {
      collect(20ms);
    } else {
      std::this_thread::sleep_for(nap);
      nap = std::min<Duration>(nap * 2, 20ms);
    }
  }
  return true;
}

std::string run_program(const std::vector<std::string>& command, const std::string& folder) {
  constexpr std::size_t most_shown = 2000;
  Process process(command, folder);
  process.close_input();
  process.await_end(never);
  std::string printed = process.out + process.err;
  if (process.status != 0 || process.signal != 0)
    throw InputError("{} failed:\n{}", command.front(), printed.substr(0, most_shown));
  return printed;
}

std::string shell_quoted(std::string_view word) {
  constexpr std::string_view harmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@";
  if (!word.empty() && word.find_first_not_of(harmless) == std::string_view::npos) return std::string(word);
  return "'" + boost::algorithm::replace_all_copy(std::string(word), "'", "'\\''") + "'";
}

}  // namespace gcsmith
