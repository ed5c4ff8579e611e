// The recent paths of some disks, with their corners. A second simulation follows the first to trace them,
// so a trail is there after a jump in time too. Where collisions are too many for that, as in a pile, the
// paths simply join the frames.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "editing/timeline/timeline.hpp"

namespace carom::editing {

// A larger scene has no time to spare for a second simulation.
inline constexpr std::size_t most_disks_with_trails = 5000;

class Trails {
 public:
  // Brings the paths of the disks with these numbers up to the present, as far back as `span`. Points nearer
  // than `grain` to the one before are left out.
  void follow(const Timeline& timeline, const std::vector<std::uint32_t>& numbers, double span, double grain);
  // After an edit, which may have changed the past.
  void forget() { span_ = 0; }
  // Appends x, y, age from 0 to 1, and the disk's number, for each point, path after path.
  void write(std::vector<double>& out) const;

 private:
  struct Point {
    double time = 0;
    Vec2 position;
  };

  void trace(double oldest);
  void note(std::uint32_t number, const Point& point);
  void note_all(const Simulation& simulation);

  std::optional<Simulation> follower_;
  std::vector<std::uint32_t> numbers_;
  std::map<std::uint32_t, std::deque<Point>> paths_;
  double now_ = 0;
  double span_ = 0;
  double grain_ = 0;
  std::uint64_t events_ = 0;  // of the present
};

}  // namespace carom::editing
