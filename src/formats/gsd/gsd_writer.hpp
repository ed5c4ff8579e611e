#pragma once

#include "formats/frames/writing.hpp"
#include "formats/gsd/gsd.hpp"

namespace carom {

// A chunk has either fixed bytes or a row per disk, so where each disk's bytes lie is known beforehand.
struct GsdChunkPlan {
  gsd::Entry entry;  // without its location
  std::string bytes;
  std::function<void(const DiskRange&, std::string& out)> append_rows;
};

// The names that the entries refer to. Those from the colour on are in use only in a file with colours, or
// with spins too.
const std::vector<std::string_view>& gsd_names();
// In order of name, as the index must be. They refer to the head.
std::vector<GsdChunkPlan> gsd_chunks(const FrameHead& head);

}  // namespace carom
