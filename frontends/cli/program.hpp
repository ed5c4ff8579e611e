// The whole of the command line, for carom and for carom-mpi.
#pragma once

#include "carom/simulation.hpp"

namespace carom::cli {

// What a command's options start from.
Options& default_options();

// Returns the exit status.
int run_program(int argc, const char* const* argv);

}  // namespace carom::cli
