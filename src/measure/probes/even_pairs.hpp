// What g(r) is normalised by: the distances between centres that are strewn evenly over the space they have.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "measure/enclosure/enclosure.hpp"
#include "measure/sampled/frame.hpp"

namespace carom {

class EvenPairs {
 public:
  EvenPairs(double range, std::size_t bins) : range_(range), width_(range / double(bins)) {}

  // Takes the frame's space. False if that has no area, or is among obstacles and changes all the time.
  bool fit_to(const Frame& frame);
  // Of the frame, for what follows.
  void choose_groups(std::size_t one, std::size_t other);
  // That two centres are r apart, to within the bin whose middle that is.
  [[nodiscard]] double chance_of(double r) const;

 private:
  void find_radii(const Frame& frame);
  [[nodiscard]] double in_box(double r) const;
  [[nodiscard]] double in_ring(double r) const;
  [[nodiscard]] double among_obstacles(double r) const;
  [[nodiscard]] std::vector<double> survey() const;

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
