#include "app/in_parallel.h"

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace gcsmith {

std::size_t usable_cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

void in_parallel(std::size_t count, std::size_t jobs,
                 const std::function<void(std::size_t index, std::size_t job)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto do_job = [&](std::size_t job) {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index, job);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t job = 1; job < std::min(jobs, count); ++job)
    others.push_back(std::async(std::launch::async, do_job, job));
  do_job(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace gcsmith
