// All that the page shows of one moment. ../src/engine/frame.ts has the same fields.
#pragma once

#include "editing/editor.hpp"
#include "editing/timeline/trails.hpp"
#include "reply.hpp"

namespace carom::web {

// The request says which of the costlier parts are wanted.
void write_frame(const Editor& editor, Trails& trails, const std::optional<Collision>& question,
                 const JsonField& request, Reply& reply);

// readings.cpp
std::string readings_json(const Editor& editor);
// A row for the present means, for each kept point, and for each stretch of the present average.
std::string readings_csv(const Editor& editor);

// graphs.cpp
std::string graphs_json(const Editor& editor, const std::vector<std::size_t>& indices,
                        const JsonField& quantity);

// frame_parts.cpp
std::string world_json(const Simulation& simulation);
std::string rules_json(const Simulation& simulation);
// Of the finite masses.
Vec2 velocity_of_centre(const Simulation& simulation);
std::string sums_json(const Simulation& simulation);
std::string momenta_json(const Simulation& simulation, Vec2 observer);
std::string rows_json(const Simulation& simulation, const std::vector<std::uint32_t>& names,
                      std::size_t first, std::size_t count);
std::string histogram_json(const Simulation& simulation, double top_speed);

}  // namespace carom::web
