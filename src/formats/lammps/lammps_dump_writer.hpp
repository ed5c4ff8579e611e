#pragma once

#include "formats/frames/writing.hpp"

namespace carom {

void append_lammps_rows(const FrameHead& head, const DiskRange& range, std::string& out);

}  // namespace carom
