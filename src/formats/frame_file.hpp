// A file of frames in any format but JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/files/growing_file.hpp"
#include "formats/frames/writing.hpp"
#include "formats/gsd/gsd_index.hpp"
#include "simulation/saved_observer.hpp"

namespace carom {

enum class FrameFormat : std::uint8_t { csv, tsv, xyz, gsd, lammps };

// By the extension; none for any other.
std::optional<FrameFormat> frame_format(const std::string& path);

class FrameFile {
 public:
  // With a count of frames the file appears when it is closed; without, each frame appears at once.
  FrameFile(const std::string& path, FrameFormat format, std::optional<std::uint64_t> frames);

  void open(bool may_spin);
  // Takes the head's surroundings, time and step.
  void write(FrameHead head, const DiskSource& source);
  void close() { file_.close(); }
  void transfer(Archive& archive) { archive(file_, index_, written_, has_colors_); }
  [[nodiscard]] std::string name() const { return file_.name(); }

 private:
  void write_rows(const FrameHead& head, const DiskSource& source, std::uint32_t chunk = 0);
  void write_gsd(const FrameHead& head, const DiskSource& source);

  GrowingFile file_;
  std::string path_;
  std::optional<bool> has_spins_;
  FrameFormat format_;
  bool is_stream_;
  std::optional<std::uint64_t> frames_;
  GsdIndex index_;
  std::uint64_t written_ = 0;
  bool has_colors_ = false;  // in frame 0
};

// The trajectory_writer() of carom/save.hpp, as an observer that a checkpoint can keep.
std::unique_ptr<SavedObserver> resumable_trajectory_writer(const std::string& path, double every);

}  // namespace carom
