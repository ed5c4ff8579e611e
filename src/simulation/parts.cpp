#include "simulation/parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/cores.hpp"
#include "dynamics/state/distributed.hpp"
#include "fast/fast_engine.hpp"
#include "fast/loop/instruction_set.hpp"
#include "fast/small/small_engine.hpp"
#include "parallel/tiled_engine.hpp"

namespace carom {
namespace {

// With so few questions after an event, asking them all costs less than keeping a calendar.
bool is_tiny(const World& world) {
  return std::size_t{world.state().size()} * (world.images().size() + world.obstacles().size()) <= 7;
}

}  // namespace

SimulationParts::SimulationParts(std::shared_ptr<const Scene> given, State state, Options wanted)
    : scene(std::move(given)),
      options(std::move(wanted)),
      trajectory(std::move(state), [this](State& now, auto& world) { return make_engine(now, world); }) {
  const std::vector<std::string> sets = instruction_sets();
  instruction_set = options.simd == "auto" ? sets.front() : options.simd;
  if (std::count(sets.begin(), sets.end(), instruction_set) == 0) {
    refuse({"no_instruction_set", "this machine has no instruction set \"{}\". It has: auto, {}.",
            options.simd, fmt::to_string(fmt::join(sets, ", "))});
  }
  if (options.engine == Options::Engine::reference) instruction_set = "off";
  if (options.threads > most_threads)
    refuse({"too_many_threads", "threads must be at most {}.", most_threads});
  if (options.halo && !(*options.halo >= 0 && *options.halo <= largest_quantity)) {
    refuse({"bad_halo", "the halo must be a width of 0 or more."});
  }
}

// The tiled engine, or else the fast one, or else the reference: the first that is wanted and does not
// decline.
std::unique_ptr<Engine> SimulationParts::make_engine(State& state, std::optional<World>& world) {
  const auto takes = [&](std::span<const Hurdle* const> supported) {
    const std::string_view why_not = why_declined(state, supported);
    if (!why_not.empty()) teamwork.why_serial = why_not;
    return why_not.empty();
  };
  const bool wants_speed = options.engine == Options::Engine::fast;
#ifndef __EMSCRIPTEN__  // a page has no threads
  Options tiled = options;
  tiled.simd = instruction_set;
  constexpr std::uint32_t least_disks_per_thread = 16384;
  const std::uint32_t worthwhile = state.size() / least_disks_per_thread;
  if (tiled.threads == 0) tiled.threads = worthwhile > 1 ? std::min(worthwhile, allowed_cores()) : 1;
  if (wants_speed && (tiled.threads > 1 || tiled.ranks != nullptr) && takes(tiled_engine_features)) {
    if (tiled.ranks != nullptr) tiled.ranks->spread(state);
    return make_tiled_engine(world.emplace(state), state, std::move(tiled), teamwork);
  }
#endif
  gather_disks(state);
  world.emplace(state);
  // Naming an instruction set asks for the fast engine, however few the disks.
  const bool is_free_to_choose = options.simd == "auto";
  if (!wants_speed || !takes(fast_engine_features)) return make_reference_engine(*world);
  if (is_free_to_choose && suits_small_engine(*world)) return make_small_engine(*world, instruction_set);
  if (is_free_to_choose && is_tiny(*world)) return make_reference_engine(*world);
  return make_fast_engine(*world, instruction_set);
}

std::vector<std::string> instruction_sets() { return instruction_set_names(); }

}  // namespace carom
