// What each field of Outputs stands for. A new output is added here.
#pragma once

#include <memory>
#include <vector>

#include "carom/experiment.hpp"

namespace carom {

// The observers that write as the run goes. They touch no file before start().
std::vector<std::unique_ptr<Observer>> make_observers(const Outputs& outputs);

// The files that are written at the stop.
void write_results(const Outputs& outputs, const Experiment& experiment, const Summary& summary);

}  // namespace carom
