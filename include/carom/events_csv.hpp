#pragma once

#include <iosfwd>

#include "carom/run.hpp"

namespace carom {

// Writes a row per collision, with the shortest numbers that read back to the same bits.
class EventsCsv : public Observer {
 public:
  explicit EventsCsv(std::ostream& out, bool with_header = true);

  [[nodiscard]] bool wants_collisions() const override { return true; }
  void after_slice(const Simulation& simulation, std::span<const Collision> collisions) override;

  void write(std::span<const Collision> collisions);

 private:
  std::ostream& out_;
};

}  // namespace carom
