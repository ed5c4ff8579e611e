#pragma once

#include <cmath>
#include <limits>

#include "base/archive.hpp"

namespace carom {

// Transfers the first field of something whose later fields depend on the format of the checkpoint, and
// returns that format. A mark that no such field can be goes before it: a NaN in format 2, and infinity in
// format 3.
inline int transfer_with_format(Archive& archive, double& first) {
  double mark = std::numeric_limits<double>::infinity();
  archive(mark);
  if (std::isfinite(mark)) {
    first = mark;
    return 1;
  }
  archive(first);
  return std::isnan(mark) ? 2 : 3;
}

}  // namespace carom
