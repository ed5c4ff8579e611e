// The space that the disks really have: the faces of the outline that hold one, and those that join them
// across periodic edges.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "carom/simulation.hpp"
#include "geometry/faces.hpp"
#include "measure/enclosure/outline.hpp"
#include "measure/enclosure/room.hpp"

namespace carom {

class Enclosure {
 public:
  // What the caller has already found out about the disks, which spares a pass over them.
  struct Population {
    double infinite_masses = 0;
    bool infinite_masses_move = false;
    bool can_change = false;
  };

  // Of the present moment. It is found anew only after a change, if a wall or an infinite mass has moved, or
  // if the disks have come into a chamber or left one.
  static std::shared_ptr<const Enclosure> of(const Simulation& simulation, const Population& population);

  explicit Enclosure(const State& state);

  [[nodiscard]] const Room& room() const { return room_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] std::size_t curve_count() const { return outline_.curves().size(); }
  // Whether a disk could be there, or at a periodic image of that point.
  [[nodiscard]] bool holds(Vec2 point, double radius) const;
  // Whether only rings and circles bound it.
  [[nodiscard]] bool is_round() const { return is_round_; }
  // If the space is the whole inside of one ring.
  [[nodiscard]] std::optional<double> ring_radius() const { return ring_radius_; }

 private:
  void join_across_edges();
  [[nodiscard]] std::set<Faces::Face> chambers_in_use(const State& state) const;
  void measure();
  void mark_shared_surfaces();

  std::vector<double> moment_;  // all that it depends on
  bool has_membranes_ = false;
  Outline outline_;
  std::optional<Faces> faces_;
  std::optional<Bounds> box_;
  Vec2 period_;
  std::vector<Faces::Face> joined_;  // each face's parent in its chamber
  std::set<Faces::Face> chambers_;
  std::vector<bool> occupied_;  // by face
  Room room_;
  Bounds bounds_;
  bool is_round_ = false;
  std::optional<double> ring_radius_;
};

// Of a box that holds nothing but finite masses.
Room room_of_empty_box(const Box& box);

}  // namespace carom
