#pragma once

#include <string>

#include "share.hpp"

namespace carom::mpi {

// For all ranks at once: sends each disk to every tile that sees it, and makes its owner's rank its home.
void decompose(Share& share, const Layout& layout, const std::string& instruction_set);

// Brings the home up to date with the tile that was made with it.
void commit(Share& share);

}  // namespace carom::mpi
