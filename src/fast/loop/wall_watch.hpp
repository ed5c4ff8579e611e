// The disks near one free wall, and their events with it.
//
// Each hit changes the wall's flight, so a prediction beyond its next hit would be wasted. The watch
// therefore looks only a short way ahead: a quick test picks the disks that may touch the wall in a window of
// time, and only the first of their events is filed. When that time comes, or the wall is hit, it looks
// again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fast/loop/predictor.hpp"

namespace carom {

class WallWatch {
 public:
  WallWatch(Predictor& predictor, std::uint32_t wall);

  [[nodiscard]] std::uint32_t wall() const { return wall_; }
  [[nodiscard]] std::span<const std::uint32_t> disks() const { return disks_; }
  // Every event of these disks with the wall has been filed up to this time.
  [[nodiscard]] double next_look() const { return next_look_; }

  // Forgets all disks.
  void begin_round();
  void add(std::uint32_t disk) { disks_.push_back(disk); }
  // For one of the disks, when it is new to the watch or has changed.
  void predict(std::uint32_t disk);
  // For all of them, when the wall has changed or next_look() has come.
  void look();

 private:
  // The wall's flight during a window of time.
  struct Window {
    double middle = 0;  // in time
    double half = 0;    // of its length
    AxialMotion wall;   // at the middle
    double margin = 0;

    [[nodiscard]] bool may_touch(AxialMotion disk, double radius) const;
  };

  void open_window();
  void look_until(double time);
  template <bool accelerates>
  [[nodiscard]] bool may_touch(const Window& window, std::uint32_t disk) const;
  template <bool accelerates>
  std::span<const std::uint32_t> find_close();

  Predictor* predictor_;
  std::uint32_t wall_;
  int axis_;
  bool accelerates_;
  double window_length_ = never;
  Window window_;
  double next_look_ = never;
  double covered_ = never;  // a little later than that, so that the calendar shows the ties of a hit
  std::vector<std::uint32_t> disks_;
  std::vector<std::uint32_t> close_;
  std::vector<Event> events_;
};

}  // namespace carom
