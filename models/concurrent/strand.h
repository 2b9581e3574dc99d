#pragma once

// A collector's thread as a coroutine: a cycle reads from top to bottom, and the application runs at each
// `co_await`.

#include <coroutine>
#include <utility>

#include "sim/timeline.h"

namespace gcsmith {

// It starts when it is awaited, or when a strand takes it.
class [[nodiscard]] Task {
 public:
  struct promise_type;  // NOLINT(readability-identifier-naming): the language fixes the name
  using Handle = std::coroutine_handle<promise_type>;

  struct Return : std::suspend_always {
    static std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };
  struct promise_type {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() noexcept { return {}; }
    static Return final_suspend() noexcept { return {}; }
    static void return_void() {}
    static void unhandled_exception() { throw; }

    std::coroutine_handle<> caller = std::noop_coroutine();
  };

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  static bool await_ready() { return false; }
  [[nodiscard]] std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) const {
    handle_.promise().caller = caller;
    return handle_;
  }
  static void await_resume() {}

 private:
  friend class Strand;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

class Strand {
 public:
  explicit Strand(const Timeline& timeline) : timeline_(timeline) {}

  struct Sleep : std::suspend_always {
    void await_suspend(std::coroutine_handle<> sleeper) const { strand->next_ = sleeper; }

    Strand* strand;
  };

  // The strand must be idle.
  void start(Task task) {
    task_ = std::move(task);
    next_ = task_.handle_;
    due_ = timeline_.uptime();
  }
  [[nodiscard]] Sleep sleep(Duration time) {
    due_ = std::min(timeline_.uptime() + time, never);
    return {{}, this};
  }
  [[nodiscard]] Sleep wait_for_signal() { return sleep(never); }
  void signal() {
    if (due_ == never) interrupt();
  }
  // Ends its sleep now.
  void interrupt() {
    if (is_busy() && !is_running_) due_ = std::min(due_, timeline_.uptime());
  }
  void run_if_due() {
    if (due_ > timeline_.uptime()) return;
    due_ = never;
    is_running_ = true;
    next_.resume();
    is_running_ = false;
  }

  [[nodiscard]] bool is_busy() const { return task_.handle_ && !task_.handle_.done(); }
  // An uptime.
  [[nodiscard]] Duration due() const { return due_; }

 private:
  const Timeline& timeline_;
  Task task_;
  std::coroutine_handle<> next_;
  Duration due_ = never;
  bool is_running_ = false;
};

}  // namespace gcsmith
