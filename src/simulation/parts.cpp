#include "simulation/parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/observe.hpp"
#include "fast/fast_engine.hpp"
#include "fast/kernels/kernels.hpp"
#include "fast/small/small_engine.hpp"
#include "fast/tuning/allowed.hpp"
#include "parallel/tiled_engine.hpp"

namespace carom {
namespace {

// With so few tests after an event, making them all costs less than keeping a calendar. Making one costs more
// again, which counts in a scene that is steered.
bool is_tiny(const World& world, bool is_steered) {
  const std::size_t disks = world.state().size();
  if (is_steered && disks * (disks * world.images().size() + world.obstacles().size()) <= 200) return true;
  return disks * (world.images().size() + world.obstacles().size()) <= 7;
}

#ifndef __EMSCRIPTEN__  // a page has no threads
// An event at a tile's border costs several times one in waves, so a few small tiles are slower than none.
std::uint32_t worthwhile_threads(const State& state, const Options& options) {
  constexpr std::uint32_t least_disks_per_thread = 16384;
  constexpr std::uint32_t fewest_threads_for_waves = 4;
  constexpr std::uint32_t large_tile = 250'000;
  const std::uint32_t most = state.size() / least_disks_per_thread;
  const std::uint32_t threads = most > 1 ? std::min(most, allowed_cores()) : 1;
  const bool are_few_and_small = threads < fewest_threads_for_waves && state.size() < threads * large_tile;
  return threads > 1 && are_few_and_small && suits_waves(state, {.simd = options.simd}) ? 1 : threads;
}
#endif

}  // namespace

SimulationParts::SimulationParts(ChangeRecord so_far, State state, Options wanted)
    : record(std::move(so_far)),
      options(std::move(wanted)),
      instruction_set(instruction_set_named(options.simd).name),
      trajectory(std::move(state),
                 [this](State& now, auto& world) { return choose_engine(now, world, true); }) {
  // A record with a gap is of no use.
  options.record_changes = options.record_changes && record.is_whole(trajectory.globals());
  if (options.simd != "auto" && options.simd != instruction_set) {
    refuse({"no_instruction_set", "this machine has no instruction set \"{}\". It has: auto, {}.",
            options.simd, fmt::to_string(fmt::join(instruction_sets(), ", "))});
  }
  if (options.engine == Options::Engine::reference) instruction_set = "off";
  if (options.threads > most_threads)
    refuse({"too_many_threads", "threads must be at most {}.", most_threads});
  if (options.halo && !(*options.halo >= 0 && *options.halo <= largest_quantity)) {
    refuse({"bad_halo", "the halo must be a width of 0 or more."});
  }
}

const std::shared_ptr<const Scene>& SimulationParts::merged_scene() const {
  if (!record.is_whole(trajectory.globals())) {
    refuse(
        {"changes_not_recorded",
         "the changes to this simulation are not on record, so its past cannot be replayed. The record was "
         "switched off, or outgrew an eighth of the memory."});
  }
  const std::lock_guard lock(merging_lock_);
  if (!merged_) merged_ = record.merged();
  return merged_;
}

void SimulationParts::note_change(double time, const Change::Action& action) {
  record.note_in_digest(trajectory.globals(), action);
  if (!options.record_changes) return;
  merged_.reset();
  record.add(trajectory.globals(), time, action);
}

Features features_ever(const Simulation& simulation) {
  const SimulationParts& parts = parts_of(simulation);
  const Features foreseen = features_ever(parts.record.given());
  const GlobalState& globals = parts.trajectory.globals();
  return globals.changes_by_hand == 0 ? foreseen
                                      : foreseen | parts.record.digest().features | features_of(globals);
}

bool has_changes(const Simulation& simulation) {
  const GlobalState& globals = parts_of(simulation).trajectory.globals();
  return globals.changes_by_hand > 0 || !globals.surroundings.changes.empty();
}

// The engines are tried from the fastest down, and the first is taken that the options ask for and that
// allows every feature of the scene. How it then finds neighbours is up to choose_method(), which it calls
// again as the scene evolves.
std::unique_ptr<Engine> SimulationParts::choose_engine(State& state, std::optional<World>& world,
                                                       [[maybe_unused]] bool may_split) {
  const auto allows = [&, features = features_of(state)](Features allowed) {
    const std::optional<Feature> declined = features.first_outside(allowed);
    if (declined) teamwork.why_serial = fmt::format("it has {}", name_of(*declined));
    return !declined;
  };
  const bool wants_speed = options.engine == Options::Engine::fast;
  method.reset();
#ifndef __EMSCRIPTEN__
  Options tiled = options;
  if (tiled.threads == 0) tiled.threads = worthwhile_threads(state, options);
  const bool wants_tiles = may_split && wants_speed && (tiled.threads > 1 || tiled.ranks != nullptr);
  if (wants_tiles && allows(allowed_by::tiled_engine)) {
    if (has_colliders(state)) {
      engine = "tiled";
      if (tiled.ranks != nullptr) tiled.ranks->spread(state);
      return make_tiled_engine(world.emplace(state), state, tiled, teamwork,
                               [this, &state, &world] { return choose_engine(state, world, false); });
    }
    teamwork.why_serial = "its disks cannot collide";
  }
#endif
  if (!world || state.distributed) {
    gather_disks(state);
    world.emplace(state);
  }
  // Naming an instruction set asks for the fast engine, however few the disks.
  const bool may_be_small = options.simd == "auto";
  if (wants_speed && may_be_small && suits_small_engine(*world)) {
    engine = "small";
    return make_small_engine(*world, *instruction_set_named(options.simd).pair_table);
  }
  if (wants_speed && allows(allowed_by::fast_engine) &&
      !(may_be_small && is_tiny(*world, trajectory.is_steered()))) {
    engine = needs_general_loop(*world) ? "general" : "fast";
    return make_fast_engine(*world, {.simd = options.simd, .report = &method, .queue_turns = &queue_turns});
  }
  engine = "reference";
  return make_reference_engine(*world);
}

EngineChoice Simulation::engine_choice() const {
  constexpr std::array names{"cells", "lists", "drifting lists", "trees",
                             "waves"};  // in the order of Method::Kind
  return {parts_->engine, parts_->method ? names[parts_->method->kind] : ""};
}

std::vector<std::string> instruction_sets() { return instruction_set_names(); }

}  // namespace carom
