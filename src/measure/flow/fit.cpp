#include "measure/flow/flow.hpp"

#include <vector>

#include "base/tolerances.hpp"

namespace carom {
namespace {

constexpr double disks_per_cell = 16;
constexpr double fewest_for_a_slope = 6;

// The fit in a cell is V + A x + B y, where x and y are made orthogonal to 1 and to each other (Gram and
// Schmidt): they count from the centre of mass, and y is less `tilt` times x. Then each term is found alone,
// as A = Σ m x v / Σ m x², and adds m x² / Σ m x² to a disk's leverage.
struct CellFit {
  double disks = 0;
  double mass = 0;
  Vec2 centre;
  Vec2 velocity;
  Vec2 squares;  // Σ m x² and Σ m y², and at last their inverses
  double tilt = 0;
  std::array<Vec2, 2> slopes{};

  void find_slopes() {
    // Disks in a line have no slope across it. Places are in cells.
    const auto inverse = [&](double sum) {
      return disks >= fewest_for_a_slope && sum > tolerance::collinear_disks * mass ? 1 / sum : 0;
    };
    const double products = tilt;
    squares.x = inverse(squares.x);
    tilt = products * squares.x;
    squares.y = inverse(squares.y - tilt * products);
    slopes = {slopes[0] * squares.x, (slopes[1] - slopes[0] * tilt) * squares.y};
  }
};

FlowGrid grid_for(std::span<const Mover> movers) {
  const Bounds bounds = bounds_of(movers);
  const Vec2 size = bounds.max - bounds.min;
  const double cells = std::max(double(movers.size()) / disks_per_cell, 1.0);
  const double aspect = size.y > 0 ? size.x / size.y : cells;
  const double columns = std::round(std::clamp(std::sqrt(cells * aspect), 1.0, cells));
  return {bounds, std::size_t(columns), std::size_t(std::max(std::round(cells / columns), 1.0))};
}

}  // namespace

void take_off_uniform_flow(std::span<Mover> movers) {
  CentreOfMass all;
  for (const Mover& mover : movers) all.add(mover.mass, mover.velocity);
  for (Mover& mover : movers) {
    mover.velocity = mover.velocity - all.velocity();
    mover.freedoms = 2 * (1 - mover.mass / all.mass);
  }
}

void take_off_linear_flow(std::span<Mover> movers) {
  const FlowGrid grid = grid_for(movers);
  std::vector<CellFit> cells(grid.size());
  for (const Mover& mover : movers) {
    CellFit& cell = cells[grid.cell_of(mover)];
    cell.disks += 1;
    cell.mass += mover.mass;
    cell.centre = cell.centre + grid.place_of(mover) * mover.mass;
    cell.velocity = cell.velocity + mover.velocity * mover.mass;
  }
  for (CellFit& cell : cells) {
    if (cell.disks == 0) continue;
    cell.centre = cell.centre / cell.mass;
    cell.velocity = cell.velocity / cell.mass;
  }
  for (Mover& mover : movers) {
    CellFit& cell = cells[grid.cell_of(mover)];
    const Vec2 arm = grid.place_of(mover) - cell.centre;
    mover.velocity = mover.velocity - cell.velocity;
    cell.squares = cell.squares + Vec2{arm.x * arm.x, arm.y * arm.y} * mover.mass;
    cell.tilt += mover.mass * arm.x * arm.y;
    for (int axis = 0; axis < 2; ++axis)
      cell.slopes[axis] = cell.slopes[axis] + mover.velocity * (mover.mass * arm[axis]);
  }
  for (CellFit& cell : cells) cell.find_slopes();
  for (Mover& mover : movers) {
    const CellFit& cell = cells[grid.cell_of(mover)];
    const Vec2 arm = grid.place_of(mover) - cell.centre;
    const double y = arm.y - cell.tilt * arm.x;
    mover.velocity = mover.velocity - cell.slopes[0] * arm.x - cell.slopes[1] * y;
    const double leverage =
        mover.mass / cell.mass + mover.mass * (arm.x * arm.x * cell.squares.x + y * y * cell.squares.y);
    mover.freedoms = 2 * std::max(1 - leverage, 0.0);
  }
}

}  // namespace carom
