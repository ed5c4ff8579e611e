// Release 0.1 kept when each disk would react, but not how long it had had its kind.
#include "dynamics/state/distributed.hpp"
#include "formats/checkpoint/pieces.hpp"

namespace carom::checkpoint {

// A reaction `after` a wait w that is due at the time t has begun at t − w. Where a reaction at a rate is due
// first, nothing tells the age, and none is given. The run itself goes on by the timers, which are whole.
void recover_ages(State& state) {
  if (!KindAge::is_needed(state.surroundings)) return;
  gather_disks(state);
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const double due = state.clock.epoch_start + state.column<ReactionTimer>()[disk].value;
    const std::optional<double> wait =
        due == never ? std::nullopt
                     : state.surroundings.reactions[state.column<DueReaction>()[disk].value].after;
    state.column<KindAge>()[disk].value = wait ? *wait - due : KindAge::not_counted;
  }
}

}  // namespace carom::checkpoint
