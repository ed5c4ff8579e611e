// A summary for people and for programs.
#pragma once

#include <string>

#include "carom/parts/experiment_state.hpp"
#include "carom/summary.hpp"

namespace carom {

std::string to_json(const Summary& summary);
std::string to_text(const Summary& summary);
// "2.0633 ± 0.0012"
std::string to_text(const Estimate& estimate);

// The report: one page that needs no other file.
std::string to_html(const Experiment& experiment, const Summary& summary);

}  // namespace carom
