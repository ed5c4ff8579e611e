// All that the page shows of one moment. ../src/engine/frame.ts has the same fields.
#pragma once

#include "editor.hpp"
#include "notebook.hpp"
#include "reply.hpp"
#include "trails.hpp"

namespace carom::web {

// The request says which of the costlier parts are wanted.
void write_frame(const Editor& editor, const Notebook& notebook, Trails& trails, const JsonField& request,
                 Reply& reply);

// frame_parts.cpp
std::string moment_json(const Moment& moment);
std::string world_json(const Simulation& simulation);
std::string sums_json(const Simulation& simulation);
std::string momenta_json(const Simulation& simulation);
std::string rows_json(const Simulation& simulation, const std::vector<std::uint32_t>& names,
                      std::size_t first, std::size_t count);
std::string histogram_json(const Simulation& simulation, double top_speed);

}  // namespace carom::web
