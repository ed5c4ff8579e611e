// Every disk's flight in single precision, four numbers each, to rule out most pairs cheaply.
//
// A sketch is the disk's position and velocity traced back to the start of the round. Lengths are in mean
// diameters and times in rounds. Gravity moves all disks alike, so between two of them it drops out.
// Throughout the round a sketched pair is less than `margin` from where the exact test has it. So if the
// sketches never come within the sum of the radii plus the margin, the disks do not meet.
#pragma once

#include <array>
#include <cstdint>

#include "engine/memory.hpp"
#include "engine/world.hpp"

namespace carom {

class Sketches {
 public:
  // Its size is the step between links, so a link without an image is its offset in bytes.
  struct alignas(link_to(1)) Sketch {
    float x, y, vx, vy;
  };

  explicit Sketches(const World& world);

  // No pair with a larger radius than this will be sifted.
  void cover_radii(double largest);
  void begin_round(double start, double horizon);

  template <bool falling>
  void update(std::uint32_t disk, const Body& body) {
    const auto [position, velocity] = motion_at<falling>(body, start_, world_.gravity());
    if (dot(velocity, velocity) > speed_squared_) [[unlikely]]
      allow_for(2 * length(velocity));
    const Vec2 place = (position - origin_) * per_length_;
    const Vec2 pace = velocity * per_speed_;
    sketches_[disk] = {static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(pace.x),
                       static_cast<float>(pace.y)};
  }

  [[nodiscard]] const Sketch* data() const { return sketches_.data(); }
  [[nodiscard]] float time(double time) const { return static_cast<float>((time - start_) * per_time_); }
  // Empty if the radii are so alike that the largest can stand for all.
  [[nodiscard]] const LargeVector<float>& radii() const { return radii_; }
  // The margin, plus the largest diameter if there are no radii.
  [[nodiscard]] const float& reach() const { return reach_; }
  // By an image's two bits for the axis; repeated to fill a vector.
  [[nodiscard]] const std::array<float, 8>& shifts(int axis) const { return shifts_[axis]; }

 private:
  void allow_for(double speed);

  const World& world_;
  LargeVector<Sketch> sketches_;
  LargeVector<float> radii_;
  std::array<std::array<float, 8>, 2> shifts_{};
  double largest_radius_ = 0;
  double start_ = 0;
  double span_ = 0;
  Vec2 origin_;
  double size_ = 0;  // the farthest that a sketch is from the origin, its flight aside
  double speed_squared_ = 0;
  double per_length_ = 0;
  double per_time_ = 0;
  double per_speed_ = 0;
  float reach_ = 0;
};

}  // namespace carom
