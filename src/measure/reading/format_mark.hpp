#pragma once

#include <limits>

#include "base/archive.hpp"

namespace carom {

// In a checkpoint, a reading, a block, a meter and a channel each begin with this mark. By it their layout is
// told from those of earlier releases, which formats/checkpoint/earlier_formats.cpp reads.
inline constexpr double format_mark = std::numeric_limits<double>::infinity();

inline void transfer_format_mark(Archive& archive) {
  double mark = format_mark;
  archive(mark);
  archive.require(mark == format_mark, "the measurements");
}

}  // namespace carom
