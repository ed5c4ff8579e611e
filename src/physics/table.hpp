// Flights on a table. Each has a constant acceleration, until the disk begins to roll or stops.
#pragma once

#include <cstdint>

#include "carom/scene.hpp"
#include "physics/flight.hpp"

namespace carom {

// A puck glides. A ball slips, or rolls.
enum class Gait : std::uint8_t { resting, gliding, slipping, rolling };

struct TablePlan {
  Gait gait = Gait::resting;
  Vec2 acceleration = {};
  double duration = never;
};

// All that the table's friction acts on.
struct TableMotion {
  Vec2 velocity;
  Spin spin;
  double radius = 0;
};

// How fast the spin about the vertical dies down.
inline double spin_braking(double radius, const TableTop& table, double inertia) {
  return table.spinning * table.g / (inertia * radius);
}

TablePlan plan_on_table(const TableMotion& disk, const TableTop& table, double inertia);
// The spin at `delay` into a flight.
Spin spin_on_table(const TableMotion& disk, Gait gait, Vec2 acceleration, double delay, const TableTop& table,
                   double inertia);
// At the end of a flight, makes exact what rounding has left nearly so. `speed` is the one that it began
// with.
void end_table_flight(TableMotion& disk, Gait gait, double speed);

}  // namespace carom
