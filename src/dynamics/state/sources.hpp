// When sources add their disks, and what they draw. The times do not depend on the motion.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

void start_sources(State& state);

// The source that is due first, of several the lowest. Absent if none ever is.
std::optional<std::uint32_t> next_source(const GlobalState& globals);

// Draws the place and the velocity of the source's next disk.
Body draw_from_source(const GlobalState& globals, std::uint32_t source);
void reset_source_clock(GlobalState& globals, std::uint32_t source, bool has_emitted);

// The sources of a scene that begins at `time` and goes on as this one would.
std::vector<Source> sources_from(const GlobalState& globals, double time);

}  // namespace carom
