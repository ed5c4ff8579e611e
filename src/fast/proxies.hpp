// Every disk's flight in single precision, four numbers each, to rule out most pairs cheaply.
//
// A proxy is the disk's position and velocity traced back to the start of the round. Lengths are in mean
// diameters and times in rounds. Gravity moves all disks alike, so between two of them it drops out.
// Throughout the round a pair of proxies is less than `margin` from where the exact test has it. So if the
// proxies never come within the sum of the radii plus the margin, the disks do not meet.
// Where radii differ, the last bytes of vx and vy hold the upper half of the radius, which saves a fetch.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "dynamics/world.hpp"

namespace carom {

class Proxies {
 public:
  // Its size is the step between links, so a link without an image is its offset in bytes.
  struct alignas(link_to(1)) Proxy {
    float x, y, vx, vy;
  };

  explicit Proxies(const World& world);

  // No pair with a larger radius than this will come to the broad phase.
  void cover_radii(double largest);
  void begin_round(double start, double horizon);

  template <bool falling>
  void update(std::uint32_t disk, const Body& body) {
    const auto [position, velocity] = motion_at<falling>(body, start_, world_.gravity());
    if (dot(velocity, velocity) > speed_squared_) [[unlikely]]
      allow_for(2 * length(velocity));
    const Vec2 place = (position - origin_) * per_length_;
    const Vec2 pace = velocity * per_speed_;
    Proxy proxy{static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(pace.x),
                static_cast<float>(pace.y)};
    if (has_radii_) {
      const std::uint32_t rounded_up = bits_of(static_cast<float>(body.radius * per_length_)) + 0xffffU;
      proxy.vx = with_last_byte(proxy.vx, rounded_up >> 24U);
      proxy.vy = with_last_byte(proxy.vy, rounded_up >> 16U);
    }
    proxies_[disk] = proxy;
  }

  [[nodiscard]] const Proxy* data() const { return proxies_.data(); }
  [[nodiscard]] float time(double time) const { return static_cast<float>((time - start_) * per_time_); }
  // False if the radii are so alike that the largest can stand for all.
  [[nodiscard]] bool has_radii() const { return has_radii_; }
  // The margin, plus the largest diameter if there are no radii.
  [[nodiscard]] const float& reach() const { return reach_; }
  // By an image's two bits for the axis; repeated to fill a vector.
  [[nodiscard]] const std::array<float, 8>& shifts(int axis) const { return shifts_[axis]; }

 private:
  static std::uint32_t bits_of(float value) { return __builtin_bit_cast(std::uint32_t, value); }
  static float with_last_byte(float value, std::uint32_t byte) {
    return __builtin_bit_cast(float, (bits_of(value) & ~0xffU) | (byte & 0xffU));
  }
  void allow_for(double speed);

  const World& world_;
  LargeVector<Proxy> proxies_;
  bool has_radii_ = false;
  std::array<std::array<float, 8>, 2> shifts_{};
  double largest_radius_ = 0;
  double start_ = 0;
  double span_ = 0;
  Vec2 origin_;
  double size_ = 0;  // the farthest that a proxy is from the origin, its flight aside
  double speed_squared_ = 0;
  double per_length_ = 0;
  double per_time_ = 0;
  double per_speed_ = 0;
  float reach_ = 0;
};

}  // namespace carom
