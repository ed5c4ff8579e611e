#pragma once

#include <cmath>
#include <limits>

#include "carom/archive.hpp"

namespace carom {

// Transfers the first field of something that has gained fields since checkpoints of format 1, and returns
// whether those follow. A NaN, which no such field can be, goes before it to say so.
inline bool transfer_revised(Archive& archive, double& first) {
  double mark = std::numeric_limits<double>::quiet_NaN();
  archive(mark);
  if (std::isnan(mark)) {
    archive(first);
  } else {
    first = mark;
  }
  return std::isnan(mark);
}

}  // namespace carom
