// What g(r) is normalised by: the distances between centres that are strewn evenly over the space they have.
#pragma once

#include <map>
#include <numbers>

#include "measure/enclosure/enclosure.hpp"
#include "measure/sampled/frame.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom {

class IdealGasPairs {
 public:
  IdealGasPairs(double range, std::size_t bins) : range_(range), width_(range / double(bins)) {}

  // Takes the frame's space. False if that has no area, or is among obstacles and changes all the time.
  bool fit_to(const Frame& frame) {
    const Reading& reading = frame.reading;
    if (frame.disks.empty()) return false;
    size_ = reading.size;
    periodic_ = reading.periodic;
    find_radii(frame);
    if (!reading.has(Feature::obstacles)) {
      enclosure_.reset();
      return size_ != Vec2{};
    }
    const std::optional<Box>& box = state_of(frame.simulation).surroundings.box;
    const bool moves = reading.sums.moving_infinite_masses > 0 || (box && walls_move(*box));
    if (moves || reading.room.area == 0) return false;
    const auto before = std::exchange(enclosure_, enclosure_of(frame.simulation, reading));
    if (enclosure_ != before) surveys_.clear();
    return true;
  }

  // Chooses the pair of the frame's groups that chance_of() is for.
  //
  // What a surface takes from the room grows in proportion to the radius, so the mean one counts. That may
  // differ from frame to frame, and a survey takes long. Since it must follow from this frame alone, or a
  // resumed run would differ, unequal radii are rounded to one of few.
  void choose_groups(std::size_t one, std::size_t other) {
    radius_ = (mean_radii_[one] + mean_radii_[other]) / 2;
    if (!enclosure_ || enclosure_->ring_radius()) return;
    if (radius_step_ > 0) radius_ = std::round(radius_ / radius_step_) * radius_step_;
    if (!surveys_.contains(radius_)) surveys_[radius_] = survey();
    densities_ = surveys_[radius_];
  }

  // That two centres are r apart, to within the bin whose middle that is. It is the bin's area, times the
  // share of steps of length r that stay in the space, over the space's area.
  [[nodiscard]] double chance_of(double r) const {
    return std::max(!enclosure_                 ? in_box(r)
                    : enclosure_->ring_radius() ? in_ring(r)
                                                : among_obstacles(r),
                    0.0);
  }

 private:
  static constexpr double pi = std::numbers::pi;

  // Radii are summed as differences from the first, so that equal ones have exactly that mean.
  void find_radii(const Frame& frame) {
    const double first = frame.disks.front().radius;
    double spread = 0;
    mean_radii_.assign(frame.group_sizes.size(), 0);
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const double excess = frame.disks[index].radius - first;
      spread = std::max(spread, std::abs(excess));
      frame.for_groups_of(
          index, [&](std::size_t group) { mean_radii_[group] += excess / frame.group_sizes[group]; });
    }
    for (double& radius : mean_radii_) radius += first;
    radius_step_ = spread > 0 ? std::ldexp(1.0, std::ilogb(first + spread) - 5) : 0;
  }

  // Centres keep a radius from a wall, and a step of r at the angle θ stays between walls a and b apart with
  // the chance (1 − r |cos θ| / a) (1 − r |sin θ| / b), whose mean over θ is 1 − 2r / πa − 2r / πb + r² /
  // πab. Over a bin of width w, weighted by r, r has the mean r + w² / 12r and r² the mean r² + w² / 4.
  [[nodiscard]] double in_box(double r) const {
    Vec2 room = size_;
    Vec2 inverse;  // 1 / a and 1 / b, or 0 along a periodic axis
    for (int axis = 0; axis < 2; ++axis) {
      if (periodic_[axis]) continue;
      room[axis] -= 2 * radius_;
      inverse[axis] = 1 / room[axis];
    }
    const double spread = width_ * width_ / 12;
    const double stays = 1 - 2 * (inverse.x + inverse.y) * (r + spread / r) / pi +
                         inverse.x * inverse.y * (r * r + 3 * spread) / pi;
    return 2 * pi * r * width_ * stays / (room.x * room.y);
  }

  // A circle of radius R and its copy moved by r = 2 R u share the part (2 / π) (acos u − u √(1 − u²)) of
  // their area. Times 8 u du, that integrates to 1 + (2 / π) ((4u² − 1) acos u − u (1 + 2u²) √(1 − u²)).
  [[nodiscard]] double in_ring(double r) const {
    const auto nearer_than = [&](double distance) {
      const double u = std::clamp(distance / (2 * (*enclosure_->ring_radius() - radius_)), 0.0, 1.0);
      return 1 + 2 / pi * ((4 * u * u - 1) * std::acos(u) - u * (1 + 2 * u * u) * std::sqrt(1 - u * u));
    };
    return nearer_than(r + width_ / 2) - nearer_than(r - width_ / 2);
  }

  [[nodiscard]] double among_obstacles(double r) const {
    const double place = (r + width_ * width_ / (12 * r)) / range_ * double(densities_.size() - 1);
    const std::size_t below = std::min(std::size_t(place), densities_.size() - 2);
    return 2 * pi * r * width_ * std::lerp(densities_[below], densities_[below + 1], place - double(below));
  }

  // Starts and directions are multiples of three irrational numbers, which fill their range more evenly than
  // chance would: the powers of 1 / x, for the root of x⁴ = x + 1.
  [[nodiscard]] std::vector<double> survey() const {
    constexpr std::size_t steps = 24;
    constexpr double wanted_starts = 1 << 15;
    constexpr double root = 1.2207440846057595;
    const auto [corner, top] = enclosure_->bounds();
    const Vec2 size = top - corner;
    std::vector<double> stayed(steps + 1);
    double tries = 0;
    for (; stayed[0] < wanted_starts && tries < 256 * wanted_starts; ++tries) {
      const auto share = [&](int power) { return std::fmod(0.5 + tries / std::pow(root, power), 1.0); };
      const Vec2 start = corner + Vec2{size.x * share(1), size.y * share(2)};
      if (!enclosure_->holds(start, radius_)) continue;
      const Vec2 step = Vec2{std::cos(2 * pi * share(3)), std::sin(2 * pi * share(3))} * (range_ / steps);
      for (std::size_t count = 0; count <= steps; ++count)
        stayed[count] += enclosure_->holds(start + step * double(count), radius_) ? 1 : 0;
    }
    const double area = size.x * size.y * stayed[0] / tries;
    const double starts = stayed[0];
    for (double& count : stayed) count = count > 0 ? count / starts / area : 0;
    return stayed;
  }

  double range_;
  double width_;
  std::vector<double> mean_radii_;  // of each group
  double radius_step_ = 0;          // 0 if all radii are equal
  double radius_ = 0;               // of a typical disk of the chosen groups
  Vec2 size_;
  std::array<bool, 2> periodic_{};
  std::shared_ptr<const Enclosure> enclosure_;     // absent: the box alone
  std::vector<double> densities_;                  // of among_obstacles(), at even steps up to the range
  std::map<double, std::vector<double>> surveys_;  // those of this enclosure, for each radius
};

}  // namespace carom
