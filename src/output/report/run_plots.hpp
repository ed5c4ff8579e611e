#pragma once

#include "carom/parts/summary_text.hpp"
#include "output/report/plot.hpp"

namespace carom::report {

// A plot for each measurement that the run has, with a theory's curve where one applies.
std::vector<Plot> plots_of(const Experiment& experiment, const Summary& summary);

}  // namespace carom::report
