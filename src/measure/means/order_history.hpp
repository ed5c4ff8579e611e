#pragma once

#include "measure/reading/reading.hpp"

namespace carom {

// The ψ6 of a dense gas over a run, by which to tell whether it has been through many structures.
class OrderHistory {
 public:
  // Takes it now, if that is due.
  void note(const Simulation& simulation, const Reading& reading);
  // Whether the gas is dense, and has not been seen to forget its structure.
  [[nodiscard]] bool lingers(const Reading& now) const;
  void transfer(Archive& archive);

 private:
  std::vector<Vec2> orders_;
  std::uint64_t events_at_last_ = 0;
  std::uint32_t thinnings_ = 0;  // how often every other one has been dropped
};

}  // namespace carom
