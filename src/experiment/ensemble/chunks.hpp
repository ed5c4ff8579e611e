// Shares short passes over many items among threads. No thread outlives a pass, so a process may fork between
// two.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/floating_point.hpp"
#include "base/interruption.hpp"
#include "base/jobs.hpp"

namespace carom {

class Chunks {
 public:
  Chunks(std::size_t items, std::uint32_t most_threads)
      : items_(items),
        most_threads_(most_threads),
        size_(std::clamp<std::size_t>(items / (std::size_t{8} * most_threads), 1, 64)) {}

  [[nodiscard]] std::size_t count() const { return (items_ + size_ - 1) / size_; }

  // Calls work(chunk, first item, end) for each chunk. `seconds` is how long one core is expected to take.
  // Returns how long it would have taken, roughly.
  //
  // Starting a thread takes a time s, so n threads do the work W in W / n + n s, which is least for
  // n = √(W / s).
  template <class Work>
  double run(double seconds, Work work) const {
    constexpr double seconds_to_start = 60e-6;
    const double most = std::min<double>(most_threads_, double(count()));
    const auto threads = std::uint32_t(std::clamp(std::sqrt(seconds / seconds_to_start), 1.0, most));
    const auto run_chunk = [&](std::size_t chunk) {
      Interruption::allow();
      work(chunk, chunk * size_, std::min((chunk + 1) * size_, items_));
    };
    const StandardArithmetic arithmetic;
    const auto began = std::chrono::steady_clock::now();
    if (threads == 1) {
      for (std::size_t chunk = 0; chunk < count(); ++chunk) run_chunk(chunk);
    } else {
      const auto job = [&](std::size_t chunk, const std::atomic<bool>& /*stopping*/) {
        const StandardArithmetic once_for_the_chunk;
        run_chunk(chunk);
      };
      run_jobs(count(), job, threads, [] { return Interruption::allow(), true; });
    }
    const double taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return threads == 1 ? taken : std::max(taken - threads * seconds_to_start, 0.0) * threads;
  }

 private:
  std::size_t items_;
  std::uint32_t most_threads_;
  std::size_t size_;
};

}  // namespace carom
