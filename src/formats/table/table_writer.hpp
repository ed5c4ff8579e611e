#pragma once

#include "formats/frames/writing.hpp"

namespace carom {

std::string csv_header(bool of_series, bool has_spins, char separator);
// A frame with no disks still has a row, for its scene.
void append_csv_rows(const FrameHead& head, const DiskRange& range, char separator, std::string& out);

}  // namespace carom
