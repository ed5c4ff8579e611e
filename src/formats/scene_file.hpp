// A file of any format as a series of checked scenes, with the user's options and overrides applied.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "carom/scene_json.hpp"
#include "formats/frames/input_file.hpp"
#include "formats/frames/reading.hpp"

namespace carom {

class SceneFile {
 public:
  // Both find the frames. The first is for a file that is in memory. All arguments must outlive this.
  SceneFile(const Input& input, const std::vector<Override>& overrides);
  SceneFile(const std::string& file_or_example, const std::vector<Override>& overrides,
            const ReadOptions& reading);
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
  void find_frames();
  [[nodiscard]] InputError located(const InputError& error, const FileFrame& frame) const;
  void fill_in(FileFrame& frame);
  void note_gaps(const FileFrame& frame) const;

  std::optional<InputFile> source_;  // whose memory is given back after each frame
  std::string decoded_;              // empty unless the options name an encoding
  Input input_;
  const std::vector<Override>& overrides_;
  std::unique_ptr<FrameReader> reader_;  // none for JSON
  std::size_t frames_ = 0;
  bool noted_ = false;
  bool noted_spin_ = false;
};

}  // namespace carom
