#include "fast/waves/booking.hpp"

#include "dynamics/apply/apply.hpp"

namespace carom {
namespace {

using Places = std::span<const std::uint32_t>;

using Share = EventHook::Share;

// The short path: collisions whose every effect the kernel has worked out. Returns how many it has booked,
// which is up to the first event of another sort. A plain gas is elastic and isolated.
template <bool is_plain, bool is_a_tile>
std::size_t add_up(World& world, Waves& waves, Places order, EventHook* hook) {
  State& state = world.state_to_write();
  const History::Steps& steps = waves.history().steps;
  const bool is_isolated = is_plain || world.flight_integrals().is_isolated();
  const bool is_elastic = is_plain || world.shortcuts().all_pairs_are_elastic;
  double distance = state.totals.distance;
  double virial = state.totals.virial;
  std::size_t count = 0;
  std::size_t uncounted = 0;
  std::uint32_t last_counted = 0;
  for (; count < order.size() && steps.targets[order[count]] == target(EventType::pair); ++count) {
    const std::uint32_t place = order[count];
    const auto disks = [&] { return std::array{steps.disks[place], steps.others[place]}; };
    if (!is_elastic) {
      if (!world.lasting().is_ordinary_blow(disks(), steps.times[place], steps.closings[place])) break;
      LastingContacts::note_ordinary_blow(state, disks(), steps.times[place], steps.closings[place]);
    }
    if (is_a_tile && steps.shares[place] != Share::inner) [[unlikely]] {
      hook->follow_shared(disks(), {&waves.body_after(place, 0), &waves.body_after(place, 1)});
      if (steps.shares[place] == Share::uncounted) {
        ++uncounted;
        continue;
      }
    }
    last_counted = place;
    if (!is_elastic) state.totals.ledger.lost += steps.losses[place];
    for (std::size_t side = 0; side < 2 && !is_isolated; ++side) {
      distance += world.flight_integrals().book_free_flight(state, steps.before[place][side], disks()[side],
                                                            steps.times[place]);
    }
    if (is_isolated) distance = (distance + steps.lower_distances[place]) + steps.higher_distances[place];
    virial += steps.virials[place];
  }
  if (count == 0) return 0;
  state.totals.distance = distance;
  state.totals.virial = virial;
  state.totals.collisions += count - uncounted;
  state.quiet_events = 0;
  state.clock.now = steps.times[order[count - 1]];
  if (is_a_tile) hook->count(count - uncounted, uncounted, steps.times[last_counted]);
  return count;
}

bool survey_for_a_tile(History::Steps& steps, EventHook& hook) {
  return hook.survey(
      {{steps.times.data(), steps.count}, steps.disks.data(), steps.others.data(), steps.before.data()},
      {steps.shares.data(), steps.count});
}

// The long path: puts the step's disks back for a moment, and applies its event by the world's own rules.
// Returns whether they come out as the waves have guessed.
[[gnu::flatten]] bool apply_step(World& world, Waves& waves, std::uint32_t place, EventHook* hook) {
  const Event event = waves.event_at(place);
  const std::array disks{event.disk, event.other_disk()};
  const std::size_t sides = event.is_pair() ? 2 : 1;
  std::array<Vec2, 2> guesses;
  std::array<Body, 2>& aside = waves.history().steps.before[place];
  for (std::size_t side = 0; side < sides; ++side) {
    guesses[side] = waves.body_after(place, side).velocity;
    std::swap(world.body_to_write(disks[side]), aside[side]);
  }
  if (hook != nullptr) {
    hook->apply(event);
  } else {
    apply_to_hard_disks(world, event);
  }
  bool is_right = true;
  for (std::size_t side = 0; side < sides; ++side) {
    std::swap(world.body_to_write(disks[side]), aside[side]);
    is_right = is_right && aside[side].velocity == guesses[side];
  }
  return is_right;
}

}  // namespace

Booked book_steps(World& world, Waves& waves, Places order, EventHook* hook) {
  const bool is_elastic = world.shortcuts().all_pairs_are_elastic;
  const bool is_plain = is_elastic && world.flight_integrals().is_isolated();
  const bool has_a_short_path = world.log() == nullptr &&
                                (is_elastic || world.lasting().knows_only_blows()) &&
                                (hook == nullptr || survey_for_a_tile(waves.history().steps, *hook));
  const auto short_path = hook == nullptr ? (is_plain ? add_up<true, false> : add_up<false, false>)
                                          : (is_plain ? add_up<true, true> : add_up<false, true>);
  for (std::size_t count = 0; count < order.size();) {
    if (has_a_short_path && world.state().jam_score == 0)
      count += short_path(world, waves, order.subspan(count), hook);
    if (count < order.size() && !apply_step(world, waves, order[count++], hook)) return {count, true};
  }
  return {order.size(), false};
}

}  // namespace carom
