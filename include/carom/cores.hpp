#pragma once

#include <cstdint>

namespace carom {

// How many cores this process may run on, which under a job scheduler or taskset is fewer than there are.
std::uint32_t allowed_cores();

}  // namespace carom
