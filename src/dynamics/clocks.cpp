// Clocks: the events of one disk alone, in which it touches nothing. Clocks 0 to 3 are the periodic edges.
#include "dynamics/world.hpp"

namespace carom {

Event World::clock_event(std::uint32_t disk) const { return side_event(disk, true); }

void World::apply_clock(const Event& event) {
  const int axis = static_cast<int>(event.which() / 2);
  const bool forwards = event.which() % 2 == 1;
  bodies_[event.disk].position[axis] = (forwards ? box_->bounds->min : box_->bounds->max)[axis];
  // Unsigned, so that a count past two billion wraps round and is not undefined.
  std::int32_t& count = state_->tags[event.disk].crossings[axis];
  count = static_cast<std::int32_t>(static_cast<std::uint32_t>(count) + (forwards ? 1U : ~0U));
  ++state_->totals.crossings;
}

}  // namespace carom
