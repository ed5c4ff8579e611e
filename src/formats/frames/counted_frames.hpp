// Files in which each frame is a count, a line of header, and a line per particle: XYZ and .sph.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

class CountedFrames : public FrameReader {
 public:
  explicit CountedFrames(const Input& input) : FrameReader(input), scan_(input) {}

  bool find_frame(std::size_t index) final;

 protected:
  struct Start {
    Lines header;
    std::uint64_t count;  // of the filled lines that follow it
  };

  std::vector<Start> starts_;  // of the frames found so far

 private:
  [[nodiscard]] bool ends_as_before(const Lines& header) const;

  Lines scan_;
  std::string_view last_line_;  // of the frame before
  bool is_by_carom_ = false;    // a trajectory of carom's, in which a line without an end was cut
};

}  // namespace carom
