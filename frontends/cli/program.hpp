// The whole of the command line, for carom and for carom-mpi.
#pragma once

#include "carom/simulation.hpp"

namespace carom::cli {

// What a command's options start from.
Options& default_options();

// Returns the exit status.
int run_program(int argc, const char* const* argv);

// A signal to stop ends the program at once, with status 128 + its number. After this call, which is for work
// that must be saved, it is only noted for interrupted() to report. If the program has not ended two seconds
// later, SIGINT or SIGTERM still ends it at once.
void defer_signals();

[[nodiscard]] bool interrupted();
// Such as 130 or 143, once interrupted().
[[nodiscard]] int interrupted_status();

}  // namespace carom::cli
