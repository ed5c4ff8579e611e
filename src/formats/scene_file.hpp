// A file of any format as a series of checked scenes, with the user's options and overrides applied.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "carom/scene_json.hpp"
#include "formats/frames/reading.hpp"

namespace carom {

class SceneFile {
 public:
  // Finds the frames. `between_frames` may give back the memory of what was read.
  SceneFile(const Input& input, const std::vector<Override>& overrides,
            const std::function<void()>& between_frames = {});
  SceneFile(const SceneFile&) = delete;
  SceneFile& operator=(const SceneFile&) = delete;

  // At least 1.
  [[nodiscard]] std::size_t frames() const { return frames_; }
  // The one that the options ask for.
  [[nodiscard]] std::size_t chosen_frame() const;
  // Every field is checked, but not whether the disks fit.
  FileFrame read(std::size_t index);
  // Throws the error that came of making a simulation of the frame, with its place in the file.
  [[noreturn]] void refuse_start(const InputError& error, const FileFrame& frame) const;

 private:
  [[nodiscard]] InputError located(const InputError& error, const FileFrame& frame) const;
  void fill_in(FileFrame& frame);
  void note_gaps(const FileFrame& frame) const;

  std::string decoded_;  // empty unless the options name an encoding
  Input input_;
  const std::vector<Override>& overrides_;
  std::unique_ptr<FrameReader> reader_;  // none for JSON
  std::size_t frames_ = 0;
  bool noted_ = false;
  bool noted_spin_ = false;
};

}  // namespace carom
