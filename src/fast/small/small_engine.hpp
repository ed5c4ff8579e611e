#pragma once

#include <memory>
#include <string>

#include "dynamics/run/engine.hpp"

namespace carom {

// Whether the small engine can run this world, and is the quicker for it.
bool suits_small_engine(const World& world);
std::unique_ptr<Engine> make_small_engine(World& world, const std::string& instruction_set);

}  // namespace carom
