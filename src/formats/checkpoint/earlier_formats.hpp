// Reading the checkpoints of release 0.1, which wrote formats 1 and 2. Each function gives what a checkpoint
// of today's format would have held.
#pragma once

#include "formats/checkpoint/pieces.hpp"
#include "measure/means/meter.hpp"
#include "simulation/saved_observer.hpp"

namespace carom {

class Channel;

// A friend of the classes that it fills in.
struct EarlierFormats {
  // The state block, after its count of disks. The head must have its scene, and the surroundings that the
  // scene starts with.
  static void read_state(Archive& archive, checkpoint::Head& head);
  static void read_observations(Archive& archive, Observations& observations);
  // Fills in the column of ages. The state must have its disks.
  static void recover_ages(State& state);
  // Lets a meter go on with the means that its release took rightly, and begins the others anew.
  static void carry_over(Meter& meter, const Simulation& simulation, std::uint32_t format);
  // Observer::transfer, for a run that began in that release. The bytes may have been saved since.
  static void restore(SavedObserver& observer, std::string bytes, const Simulation& simulation);

 private:
  static void read_meter(Archive& archive, Meter& meter);
  static void read_channel(Archive& archive, Channel& channel, const Simulation& simulation);
};

}  // namespace carom
