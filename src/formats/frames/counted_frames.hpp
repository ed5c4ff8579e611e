// Files in which each frame is a count, a line of header, and a line per particle: XYZ and .sph.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

class CountedFrames : public FrameReader {
 public:
  explicit CountedFrames(const Input& input) : input_(input), scan_(input) {}

  bool find_next() final;
  FileFrame read(std::size_t index) final { return read_frame(starts_[index].header, starts_[index].count); }

 protected:
  // From the line of header, which that many filled lines follow.
  virtual FileFrame read_frame(Lines lines, std::uint64_t count) = 0;

  const Input& input_;

 private:
  struct Start {
    Lines header;
    std::uint64_t count;
  };

  [[nodiscard]] bool ends_as_before(const Lines& header) const;

  Lines scan_;
  std::string_view last_line_;  // of the frame before
  std::vector<Start> starts_;
  bool ours_ = false;  // a trajectory of carom's, in which a line without an end was cut
};

}  // namespace carom
