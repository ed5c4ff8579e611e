#include "carom/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace carom {

std::uint32_t allowed_cores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace carom
