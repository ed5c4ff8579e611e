// A way of finding the disks that a disk may meet next: Cells, Lists or Trees.
#pragma once

#include <cstdint>

#include "dynamics/world/world.hpp"

namespace carom {

// The engine makes its rare calls through the virtual functions. The event loop is compiled for each derived
// class, so what it calls for every event is not virtual: after_collision(), exit() and the prefetches.
class NeighbourSearch : public Neighbourhood {
 public:
  virtual ~NeighbourSearch() = default;

  // Predicts anew for one disk that has changed. `jumped` says that it has also been put somewhere else, as
  // across a periodic edge.
  virtual void after_own_event(std::uint32_t disk, bool jumped) = 0;
  // A source has added this disk.
  virtual void admit(std::uint32_t disk) { after_own_event(disk, false); }
  // The clock is about to be set back to 0.
  virtual void end_epoch() {}
  // Whether the scene has moved so far that the search should be built anew.
  [[nodiscard]] virtual bool is_outgrown() const { return false; }
};

}  // namespace carom
