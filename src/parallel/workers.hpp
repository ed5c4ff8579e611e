// Whoever runs the tiles: threads, or the ranks of an MPI job. They differ only in how disks travel.
//
// Every disk has a home, which holds its state as of the last window that was verified.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "parallel/tile.hpp"

namespace carom {

class Workers {
 public:
  virtual ~Workers() = default;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  // Makes the tiles anew from the disks' homes.
  virtual void decompose(const Grid& grid, const Census& census, double now) = 0;

  virtual Pace advance(const Window& window) = 0;
  virtual WindowTally judge(const Window& window) = 0;

  // An exact window ends in one of two ways. This one brings the disks home at once, and returns how many
  // events followed the last collision.
  virtual std::uint64_t commit(double last_collision) = 0;
  // After this one, the events are replayed at home, as far as a run wants to go.
  virtual std::vector<Journal> take_journals() = 0;
  virtual void replay(std::span<const Event> events) = 0;

  // The epoch that has ended had this length.
  virtual void begin_epoch(double length) = 0;
  // Gives up the tiles.
  virtual void dismiss() = 0;
};

}  // namespace carom
