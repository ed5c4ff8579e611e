// What every reader of a file of disks gives: its frames, one at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/parts/read_options.hpp"

namespace carom {

// A file being read. It must outlive its reader.
struct Input {
  std::string_view name;
  std::string_view bytes;
  const ReadOptions& options;

  // With "name:line: " in front, or the name alone for line 0.
  [[nodiscard]] Message at(std::size_t line, const Message& message) const;
  [[noreturn]] void refuse(std::size_t line, const Message& message) const;
  void note(std::size_t line, const Message& message) const;
  // About the file as a whole.
  [[noreturn]] void refuse(const Message& message) const { refuse(0, message); }
  void note(const Message& message) const { note(0, message); }
};

// By the disk's number, so that they hold when a user sorts or deletes rows.
using Ages = std::map<std::uint64_t, double>;

struct FileFrame {
  Scene scene;
  std::optional<double> time;
  std::optional<std::uint64_t> step;
  // One per disk, or empty where the file has none.
  std::vector<std::size_t> lines;
  std::vector<std::uint32_t> numbers;
  std::vector<std::array<std::int32_t, 2>> crossings;
  Ages ages;
  std::vector<double> inertias;  // I / m r², or 0 for a disk that has none

  bool has_spins = false;  // columns for them, even if all are 0
  bool has_radii = true;
  bool has_velocities = true;
  bool tells_surroundings = true;  // if not, the absence of a box means nothing
};

class FrameReader {
 public:
  explicit FrameReader(const Input& input) : input_(input) {}
  virtual ~FrameReader() = default;

  // Finds a frame without keeping its disks, and is called for 0, 1, 2, … in turn. False at the end of the
  // file, and at a last frame that was cut short. By default a file has one frame.
  virtual bool find_frame(std::size_t index) { return index == 0; }
  // One of the frames found so far. Notes that hold for the whole file are given only `with_notes`.
  virtual FileFrame read(std::size_t index, bool with_notes) = 0;

 protected:
  const Input& input_;
};

std::unique_ptr<FrameReader> algs4_reader(const Input& input);
std::unique_ptr<FrameReader> gsd_reader(const Input& input);
std::unique_ptr<FrameReader> lammps_data_reader(const Input& input);
std::unique_ptr<FrameReader> lammps_dump_reader(const Input& input);
std::unique_ptr<FrameReader> sph_reader(const Input& input);
std::unique_ptr<FrameReader> table_reader(const Input& input);
std::unique_ptr<FrameReader> xyz_reader(const Input& input);

// Refuses a count of disks that is past the limit or the machine's memory, before anything is allocated.
void check_count(const Input& input, std::size_t line, std::uint64_t disks);

// Refuses disks that leave the plane. Any one height will do, since programs put the plane at 0 or midway.
class Flatness {
 public:
  // For each disk, in order.
  void add(std::size_t line, double z, double vz);
  // Lets pass what is rounding beside the frame's own lengths and speeds, as a rotation leaves it.
  void check(const Input& input, const FileFrame& frame) const;

 private:
  struct Worst {
    double value = 0;
    std::size_t line = 0;
    std::size_t disk = 0;
  };

  std::size_t disks_ = 0;
  double height_ = 0;  // of disk 0
  Worst z_;
  Worst vz_;
};

void note_last_frame_cut(const Input& input, std::size_t line);

// For a format that has no word for walls.
void note_periodic(const Input& input, std::size_t line);

// For the bonds of a force field, of which a file has the ends but not the law.
Message bonds_left_out(const std::string& names);

// A disk's kind, which must be text.
std::string kind_of(const Input& input, std::size_t line, std::string_view name);

// Counts of periodic crossings, from numbers that may be anything.
std::array<std::int32_t, 2> crossings_of(Vec2 counts);

// "#rrggbb" from components that run from 0 to 255.
std::string color_of(double red, double green, double blue);
// The same from 0 to 1. Exactly one half in each, which no 8-bit colour is, stands for none.
std::string color_of_shares(double red, double green, double blue);

// What carom writes beside each frame, for what the format has no place for: a scene without its disks, as
// JSON, with some more keys.
struct Annotation {
  Scene surroundings;
  std::optional<std::uint64_t> disks;  // tells a whole frame from one cut short
  std::string unnamed;                 // the name that stands for disks of no kind
  Ages ages;
};

Annotation read_annotation(const Input& input, std::size_t line, std::string_view json);

}  // namespace carom
