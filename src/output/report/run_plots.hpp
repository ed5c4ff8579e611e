#pragma once

#include "carom/parts/experiment_state.hpp"
#include "carom/summary.hpp"

namespace carom::report {

// HTML: the plots of the run's means and of its tables, with a theory's curve where one applies; and its
// maps.
std::string plots_of(const Experiment& experiment, const Summary& summary);

}  // namespace carom::report
