// For those who keep a step's events in memory.
#pragma once

#include "carom/simulation.hpp"

namespace carom {

// A jam has four million events before it is declared, which would take a gigabyte and tell nothing. So once
// one seems to have begun, a copy runs ahead without a log.
class JamWatch {
 public:
  // To be asked after each slice of a run. It says no for the slices that follow the start of a jam, if the
  // run will end in that before it gets to its stop. It looks ahead once at most.
  bool keeps_events(const Simulation& simulation, Stop stop);

 private:
  std::optional<bool> is_doomed_;
};

}  // namespace carom
