// What the system lets this process have.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace carom {

// The tightest that its control groups set, as containers and job schedulers do.
struct GroupLimits {
  double bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};
GroupLimits group_limits(const std::filesystem::path& root = "/");

// The bytes that it shares with the other processes of its job on this machine.
double machine_memory();
// The same, or less under `ulimit -v`.
double process_memory();
// How many cores it may use: fewer than there are, in a container or under a job scheduler.
std::uint32_t allowed_cores();

}  // namespace carom
