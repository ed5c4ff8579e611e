// Books the events of a window in the order of a serial run, so that the totals get the same bits.
#pragma once

#include <cstdint>
#include <span>

#include "fast/loop/event_hook.hpp"
#include "fast/waves/waves.hpp"

namespace carom {

struct Booked {
  std::size_t count = 0;
  // Whether the last of them has turned out otherwise than the waves had guessed. Its disks' true bodies are
  // then in its place in History::Steps::before.
  bool was_wrong = false;
};

// `order` has the places of the steps. The bodies stay as the waves have left them.
Booked book_steps(World& world, Waves& waves, std::span<const std::uint32_t> order, EventHook* hook);

}  // namespace carom
