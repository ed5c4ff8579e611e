// A run kept in memory, as flat arrays that another language can take over without a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/parts/event_choice.hpp"
#include "carom/parts/event_row.hpp"
#include "carom/picture.hpp"
#include "carom/run.hpp"

namespace carom {

struct RecordingPlan {
  std::optional<double> every = {};  // frames at the multiples of this time; absent: none
  bool events = false;
  std::uint32_t width = 0;  // of a picture of each frame; 0 by 0: none
  std::uint32_t height = 0;
  Look look = {};
  bool masks = false;  // beside each picture
  EventChoice chosen_events = {};

  [[nodiscard]] std::size_t image_bytes() const { return std::size_t{3} * width * height; }
  [[nodiscard]] std::size_t mask_size() const { return masks ? std::size_t{width} * height : 0; }
};

// A disk's column is its number. Before it comes and after it goes, it is NaN.
struct Recording {
  std::size_t columns = 0;
  std::vector<double> times;
  std::vector<Vec2> positions;  // frames × columns
  std::vector<Vec2> velocities;
  std::vector<double> radii;  // columns
  std::vector<double> masses;
  std::vector<std::uint8_t> images;  // frames × height × width × 3
  std::vector<EventRow> events;
  std::vector<std::int32_t> masks = {};  // frames × height × width

  // Cuts each row short, or fills it up with NaN. A batch has a row of radii and of masses for each scene.
  void set_columns(std::size_t count, std::size_t scenes = 1);
};

// The times of frames: 0, DT, 2 DT, … as a user means them, so that three times 0.1 is 0.3.
class FrameTimes {
 public:
  // Throws InputError unless `every` is positive and tells frames apart at that time.
  FrameTimes(double every, double from);

  [[nodiscard]] double next() const { return next_; }
  void advance();
  // How many there are from next() up to and including `until`.
  [[nodiscard]] std::uint64_t count(double until) const;

 private:
  double every_;
  std::uint64_t multiple_;
  double next_;
};

// How many numbers the scene's disks take, with those that its changes add.
std::size_t columns_of(const Scene& scene);

// Throws std::length_error if that many frames and collisions would take over a third of the machine's
// memory: an array needs twice its size while it grows.
void check_recording_fits(const RecordingPlan& plan, std::size_t columns, double frames, double events);

class Recorder : public Observer {
 public:
  // Throws std::length_error if the run is bound to record more than fits. Otherwise that comes when it is
  // full.
  Recorder(const RecordingPlan& plan, const Simulation& simulation, const RunPlan& run);

  void add_frame(const Simulation& simulation);
  Recording take();

  [[nodiscard]] bool wants_collisions() const override { return plan_.events; }
  [[nodiscard]] double next_time() const override { return times_ ? times_->next() : never; }
  void start(const Simulation& simulation, const Baseline& baseline) override;
  void after_slice(const Simulation& simulation, std::span<const Collision> collisions) override;
  void at_time(const Simulation& simulation) override;

 private:
  void check_fits(std::size_t columns) const;
  void set_columns(std::size_t columns);

  RecordingPlan plan_;
  std::optional<FrameTimes> times_;
  Recording recording_;
  EventFilter filter_;
  std::size_t columns_in_use_;  // sources and repeated changes add to them as the run goes
};

}  // namespace carom
