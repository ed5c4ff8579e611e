// Every disk's flight in single precision, four numbers each, by which the broad phase rules out most pairs.
//
// A proxy is the disk's position and velocity, traced back to the start of the round. Its unit of length is
// the mean diameter, and its unit of time the round. Gravity moves all disks alike, so between two of them it
// drops out. Throughout the round, a pair of proxies is less than a margin from where the exact test has the
// disks. So if the proxies never come within the sum of the radii plus that margin, the disks do not meet.
//
// Where radii differ, the last bytes of vx and vy hold the upper 16 bits of the radius, which saves a fetch.
//
// On a table each disk has an acceleration of its own. Its proxy then follows a line close to its parabola,
// and is larger than the disk by the distance between the two.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "dynamics/world/world.hpp"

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
  void begin_round(double start, double horizon, bool is_a_cloud);

  template <bool falling>
  void update(std::uint32_t disk, const Body& body) {
    Double2 velocity = to_lanes(body.velocity);
    Double2 position = to_lanes(body.position) + velocity * (start_ - body.time);
    if constexpr (falling) {
      const Motion motion = motion_at<true>(body, start_, world_.gravity());
      position = to_lanes(motion.position);
      velocity = to_lanes(motion.velocity);
    }
    store_line(disk, position, velocity);
  }

  // For code that is not compiled for one kind of flight.
  void update(std::uint32_t disk) {
    if (has_table_) return update_on_a_table(disk);
    if (world_.falls()) return update<true>(disk, world_.state().bodies[disk]);
    update<false>(disk, world_.state().bodies[disk]);
  }

  [[nodiscard]] const Proxy* data() const { return proxies_.data(); }
  [[nodiscard]] float time(double time) const { return static_cast<float>((time - start_) * per_time_); }
  // False if the radii are so alike that the largest can stand for all.
  [[nodiscard]] bool has_radii() const { return has_radii_; }
  // The margin, plus the largest diameter if there are no radii. It fills a vector: given one number, Clang
  // squares it together with whatever lies beside it, which is slow if that looks subnormal.
  [[nodiscard]] const std::array<float, 8>& reach() const { return reach_; }
  // By an image's two bits for the axis; repeated to fill a vector.
  [[nodiscard]] const std::array<float, 8>& shifts(int axis) const { return shifts_[axis]; }

 private:
  using Floats [[gnu::vector_size(sizeof(Proxy))]] = float;
  using Words [[gnu::vector_size(sizeof(Proxy))]] = std::uint32_t;

  void store_line(std::uint32_t disk, Double2 position, Double2 velocity) {
    if (const double squared = sum_of(velocity * velocity)[0]; squared > speed_squared_) [[unlikely]]
      allow_for(2 * std::sqrt(squared));
    const Floats flight =
        __builtin_convertvector(__builtin_shufflevector((position - to_lanes(origin_)) * per_length_,
                                                        velocity * per_speed_, 0, 1, 2, 3),
                                Floats);
    auto bits = reinterpret_cast<Words>(flight);
    if (has_radii_) {
      constexpr Words of_the_radius{0, 0, 0xff, 0xff};
      bits = (bits & ~of_the_radius) | (__builtin_bit_cast(Words, proxies_[disk]) & of_the_radius);
    }
    reinterpret_cast<Floats&>(proxies_[disk]) = reinterpret_cast<Floats>(bits);
  }
  // Overwrites the whole proxy, so it comes before store_line().
  void store_radius(std::uint32_t disk, double radius);
  void update_on_a_table(std::uint32_t disk);
  // Widens the margin so that it holds for disks up to this speed.
  void allow_for(double speed);

  const World& world_;
  LargeVector<Proxy> proxies_;
  bool has_table_ = world_.features().has(Feature::table);
  bool has_radii_ = false;
  std::array<std::array<float, 8>, 2> shifts_{};
  double largest_radius_ = 0;
  double start_ = 0;
  double horizon_ = 0;
  double span_ = 0;
  Vec2 origin_;
  double size_ = 0;  // the farthest that a proxy is from the origin, its flight aside
  double speed_squared_ = 0;
  double per_length_ = 0;
  double per_time_ = 0;
  double per_speed_ = 0;
  std::array<float, 8> reach_{};
};

}  // namespace carom
