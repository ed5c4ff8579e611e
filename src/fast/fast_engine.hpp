#pragma once

#include <memory>
#include <span>
#include <string>

#include "dynamics/features.hpp"
#include "dynamics/run/engine.hpp"
#include "fast/loop/event_hook.hpp"

namespace carom {

inline constexpr std::array fast_engine_features{&open_plane,          &table_top,    &no_colliders,
                                                 &changing_population, &bonded_disks, &reacting_wells,
                                                 &answering_walls};

// What a tile needs of the engine that runs it.
class TileEngine : public Engine {
 public:
  // These disks were overwritten, with states that have no event before the time last arrived at.
  virtual void notice_replaced(std::span<const std::uint32_t> disks) = 0;
};

std::unique_ptr<TileEngine> make_fast_engine(World& world, const std::string& instruction_set,
                                             EventHook* hook = nullptr);
// For a state whose disks may lie deep inside each other, as while they are grown.
std::unique_ptr<Engine> make_fast_engine_for_overlaps(World& world, const std::string& instruction_set);

}  // namespace carom
