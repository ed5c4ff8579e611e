// A frame to write. The encoders of the formats take a range of disks and know nothing of
// files, so that a frame is written in constant memory, and several processes can each encode a part.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "carom/simulation.hpp"

namespace carom {

struct State;

struct DiskSource {
  std::size_t size = 0;
  std::function<DiskState(std::size_t)> disk;
  std::function<const Appearance&(std::size_t)> appearance;
  const State* distributed = nullptr;           // if its disks are with the ranks of an MPI job
  std::function<double(std::size_t)> age = {};  // empty if no disk has one
};

// The simulation's disks, as they can be loaded again.
DiskSource disks_of(const Simulation& simulation);
DiskSource disks_of(const State& state);

// GSD and LAMMPS have no open plane, so it is written as a box about the origin. `reach` is how far the disks
// reach along an axis.
inline double open_half_width(double reach) { return reach > 0 ? 1.25 * reach : 1; }

// What all parts of a frame must agree on.
struct FrameHead {
  Scene surroundings;
  std::optional<double> time;
  std::uint64_t step = 0;   // the number of collisions, where that is known
  std::uint64_t index = 0;  // in the file
  bool in_series = false;   // a trajectory's frame, not a lone state

  // From survey().
  std::uint64_t disks = 0;
  std::map<std::string, std::uint32_t, std::less<>> kinds = {};  // numbered as they first occur
  bool has_colors = false;
  bool has_light_disks = false;  // whose masses eight decimals would spoil
  bool has_spins = false;
  std::string ages = {};  // items of a JSON list: [number, age] for each disk that has one

  Vec2 reach = {};  // of the disks from the origin

  [[nodiscard]] bool periodic() const;
  // Those of the box, or of the one that stands for the open plane.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool has_kinds() const { return kinds.size() > kinds.count(""); }
  // A name that no kind has, to stand for none.
  [[nodiscard]] std::string unnamed() const;
  // The Annotation of formats/frames/reading.hpp, on one line.
  [[nodiscard]] std::string annotation(bool with_unnamed) const;
};

// Adds the disks to the head, as those that follow the ones it has.
void survey(const DiskSource& source, FrameHead& head);

// Some disks of a source.
struct DiskRange {
  const DiskSource& source;
  std::size_t begin = 0;
  std::size_t end = 0;
  bool opens_frame = false;
};

// The encoders of the text formats. That of GSD is in gsd/gsd_writer.hpp.
std::string csv_header(bool of_series, bool has_spins, char separator);
// A frame with no disks still has a row, for its scene.
void append_csv_rows(const FrameHead& head, const DiskRange& range, char separator, std::string& out);
void append_lammps_rows(const FrameHead& head, const DiskRange& range, std::string& out);
void append_xyz_rows(const FrameHead& head, const DiskRange& range, std::string& out);

// Red, green and blue from 0 to 1; one half each for no colour.
std::array<double, 3> shares_of(const std::string& color);

}  // namespace carom
