// The disks that a tile shares with others, and the check that makes a window exact (docs/parallel.md).
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/shapes.hpp"
#include "parallel/layout.hpp"
#include "parallel/selection.hpp"
#include "parallel/subset.hpp"

namespace carom {

// What the tile that owns a disk tells those that have a ghost of it, at the end of a window.
struct GhostUpdate : DiskRecord {  // a base, so that the rest fills its padding
  std::uint64_t history = 0;
  Bounds path;
};

class Border {
 public:
  Border(const Layout& layout, std::uint32_t tile, Subset& disks);

  [[nodiscard]] bool is_shared(std::uint32_t disk) const { return slots_.has(disk); }
  [[nodiscard]] bool owns(std::uint32_t disk) const { return !ghosts_.has(disk); }

  // To follow a disk is to extend the rectangle around its path, and for a shared one its hash too. This is
  // called after an event, for each of its disks.
  void follow(std::uint32_t disk, bool met_an_own_disk);
  // The same for a disk that is known not to be shared.
  void follow_inner(std::uint32_t disk) {
    const Body& body = disks_.state.bodies[disk];
    inner_paths_ = merged(inner_paths_, square_around(body.position, body.radius));
  }
  // Shared disks are followed in batches, so that their cache misses overlap. This finishes the batch, which
  // must be done before a disk crosses a periodic edge.
  void catch_up();
  // Notes that an event of the tile's own disks depended on where this disk was at that time.
  void depend_on(std::uint32_t disk, double time);
  // Follows every own disk up to a time.
  void follow_all(double now);

  // The rectangle around all that the tile's own disks have covered.
  [[nodiscard]] Bounds territory() const { return merged(inner_paths_, shared_paths_); }
  // The updates for the ghosts that another tile has of this one's disks, in order of index.
  [[nodiscard]] std::vector<GhostUpdate> ghost_updates(std::uint32_t to) const;
  // Corrects the ghosts whose histories differ from their owner's, and appends them to `corrected`. Returns
  // how near any of those came to this tile's territory (WindowTally::slack).
  double update_ghosts(std::uint32_t from, std::span<const GhostUpdate> updates,
                       std::vector<std::uint32_t>& corrected);
  // How near another tile's territory came to those of this tile's disks of which it has no ghost.
  [[nodiscard]] double distance_of_the_unseen(std::uint32_t from, const Bounds& territory) const;

 private:
  struct Shared {
    std::uint64_t history = 0;   // a hash of all its events
    Bounds path = empty_bounds;  // unwrapped at periodic edges
    std::array<std::int32_t, 2> crossings_at_start{};
    std::uint32_t disk = 0;
    bool is_own = false;
    bool met_an_own_disk = false;
  };

  struct Step {
    Body body;
    std::uint64_t hash_of_columns = 0;
    std::uint32_t disk = 0;
    std::uint32_t slot = 0;
    bool met_an_own_disk = false;
  };

  void extend_path(Shared& shared, Vec2 position);

  const Layout& layout_;
  Subset& disks_;
  Selection slots_;  // of the disks in shared_
  Selection ghosts_;
  std::vector<Shared> shared_;
  std::vector<Step> steps_;                           // not yet followed
  std::vector<std::vector<std::uint32_t>> lent_;      // slots, by the tile that sees them
  std::vector<std::vector<std::uint32_t>> borrowed_;  // slots, by the tile that owns them
  Bounds inner_paths_ = empty_bounds;                 // of the disks that no other tile sees
  Bounds shared_paths_ = empty_bounds;                // of the other own disks
};

}  // namespace carom
