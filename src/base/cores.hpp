#pragma once

#include <cstdint>

namespace carom {

// How many cores this process may use: fewer than there are, in a container or under a job scheduler.
std::uint32_t allowed_cores();

}  // namespace carom
