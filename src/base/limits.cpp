#include "base/limits.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <thread>
#include <utility>

#include "base/system/system.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr double no_limit = std::numeric_limits<double>::infinity();

// A file that is absent, or that says "max" or −1, sets no limit.
std::pair<double, double> numbers_in(const fs::path& path) {
  double first = 0;
  double second = 1;
  std::ifstream(path) >> first >> second;
  return {first > 0 ? first : no_limit, second};
}

// Version 2 of control groups has the first file of each pair, and version 1 the others.
void tighten(GroupLimits& limits, const fs::path& group) {
  limits.bytes = std::min({limits.bytes, numbers_in(group / "memory.max").first,
                           numbers_in(group / "memory.limit_in_bytes").first});
  const auto [quota, period] = numbers_in(group / "cpu.max");
  limits.cores = std::min(limits.cores, quota / period);
  if (const double given = numbers_in(group / "cpu.cfs_quota_us").first; given != no_limit)
    limits.cores = std::min(limits.cores, given / numbers_in(group / "cpu.cfs_period_us").first);
}

}  // namespace

// Each line is number:controllers:path. A group is held to the limits of all the groups above it.
GroupLimits group_limits(const fs::path& root) {
  GroupLimits limits;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const fs::path& step : fs::path(path).relative_path()) tighten(limits, group /= step);
  }
  return limits;
}

double machine_memory() {
#ifdef __EMSCRIPTEN__
  return 0x1p31;  // what a page's memory can grow to; sysconf tells only what it has now
#else
  return std::min(os::installed_memory(), group_limits().bytes);
#endif
}

double process_memory() { return std::min(machine_memory(), os::address_space()); }

std::uint32_t allowed_cores() {
  double cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  cores = std::min(cores, std::ceil(group_limits().cores));
#endif
  return std::uint32_t(std::max(cores, 1.0));
}

}  // namespace carom
