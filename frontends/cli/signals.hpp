// A signal to stop ends the program at once, with status 128 + its number, unless there is work to save.
#pragma once

namespace carom::cli {

void install_signal_handlers();

// From now on a signal is only noted, for interrupted() to report. If the program has not ended two seconds
// later, SIGINT or SIGTERM still ends it at once.
void defer_signals();

[[nodiscard]] bool interrupted();
// Such as 130 or 143, once interrupted().
[[nodiscard]] int interrupted_status();

}  // namespace carom::cli
