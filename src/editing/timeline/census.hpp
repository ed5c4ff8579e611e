// How many disks each kind has, against time, from the start of a run and through all its edits.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/simulation.hpp"

namespace carom::editing {

// Counts change only at events, so the disks are counted after a number of events, and not at set times. In a
// small scene that is after each event at first. Later the gaps grow with the run, so that the entries grow
// only with its logarithm.
class Census {
 public:
  // A count holds until the next entry.
  struct Entry {
    double time = 0;
    std::uint64_t events = 0;
    std::vector<double> counts;  // of each kind that the surroundings list, or of all disks if there is none
  };

  static Entry count(const Simulation& simulation);

  // Forgets what came after the present, and goes on from there.
  void branch(const Simulation& simulation);
  // The total of events at which take() is next to be called. A scene without kinds whose disks neither come
  // nor go is never counted.
  [[nodiscard]] std::uint64_t due() const { return due_; }
  void take(const Simulation& simulation);
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::uint64_t gap_ = 1;  // in events
  std::uint64_t due_ = unlimited;
};

}  // namespace carom::editing
