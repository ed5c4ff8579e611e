#pragma once

#include "formats/frames/writing.hpp"

namespace carom {

void append_xyz_rows(const FrameHead& head, const DiskRange& range, std::string& out);

}  // namespace carom
