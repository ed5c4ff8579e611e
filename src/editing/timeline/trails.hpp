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
  struct Point {
    double time = 0;
    Vec2 position;
  };

  // Brings the paths of the disks with these numbers up to the present, as far back as `span`. Points nearer
  // than `grain` to the one before are left out.
  void follow(const Timeline& timeline, const std::vector<std::uint32_t>& numbers, double span, double grain);
  // After an edit, which may have changed the past.
  void forget() { span_ = 0; }
  // The paths, each from its oldest point on, by the disks' numbers.
  [[nodiscard]] const std::map<std::uint32_t, std::deque<Point>>& paths() const { return paths_; }
  // From 0 at the present to 1 at the end of the span.
  [[nodiscard]] double age_of(const Point& point) const { return (now_ - point.time) / span_; }

 private:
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
