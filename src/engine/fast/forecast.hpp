// New predictions on their way to the calendar, and the kernels that make them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "engine/event.hpp"

namespace carom {

// Events as three arrays, which vector instructions can append to without a branch.
struct Forecast {
  static constexpr std::size_t longest_batch = 128;  // of links, in one call of a kernel
  static constexpr std::size_t capacity = 512;
  static constexpr std::size_t widest_vector = 4;

  const Body* bodies = nullptr;
  const Vec2* shifts = nullptr;
  Vec2 gravity;
  double horizon = 0;  // later events are dropped: the next round predicts them again
  double soon = 0;     // an event up to this time may belong in the bucket that is open
  std::uint32_t stamp = 0;
  bool has_soon = false;
  std::size_t count = 0;

  std::array<double, capacity> times;
  std::array<std::uint64_t, capacity> disks;    // Event::disk, then Event::other
  std::array<std::uint64_t, capacity> details;  // Event::target, then Event::stamp

  static constexpr std::uint64_t join(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32U | low; }

  void add(double time, std::uint32_t disk, Link other, Target what) {
    times[count] = time;
    disks[count] = join(disk, other);
    details[count] = join(what, stamp);
    count += time <= horizon ? 1 : 0;
    has_soon |= time <= soon;
  }

  [[nodiscard]] Event operator[](std::size_t index) const {
    return {times[index], static_cast<Link>(disks[index]), static_cast<std::uint32_t>(disks[index] >> 32U),
            static_cast<std::uint32_t>(details[index]), static_cast<Target>(details[index] >> 32U)};
  }

  // Whether two more batches and a few single events might not fit.
  [[nodiscard]] bool is_crowded() const { return count > capacity - 2 * longest_batch - 32; }
};

// Adds the collisions of `disk` with each of `count` links. The array must go on with links to the disk
// itself up to a multiple of the widest vector. Pairs that touch, or have just parted, may be added though
// World::pair_time would refuse them: the engine asks it when their turn comes.
using Kernel = void (*)(Forecast& forecast, std::uint32_t disk, const Link* links, std::size_t count);

struct Kernels {
  Kernel plain;        // every link has image 0
  Kernel with_images;
};

// `instruction_set` is one of instruction_sets().
Kernels choose_kernels(const std::string& instruction_set, bool falling);

}  // namespace carom
