// Every mean of a run in one list, for a front end that shows whatever there is.
#pragma once

#include "carom/means.hpp"

namespace carom {

// Each is named by its place in the summary's JSON, as in "pressure", "surfaces.membrane.force_x" and
// "kinds.A.temperature". A reaction goes by its equation: "reactions.A + B → C + D.rate".
std::vector<NamedEstimate> list_means(const Measurements& measurements, const Findings& findings = {});

}  // namespace carom
