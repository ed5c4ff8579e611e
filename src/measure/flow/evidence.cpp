// Rayleigh's test, cell by cell. With w = √m v, the disks of a cell have
//
//   z = |Σ w|² / Σ |w|²,
//
// which is their number if they all move alike. If their directions are random it has the mean 1, and a tail
// no heavier than exp(−z) whatever their speeds, so one fast ball among many at rest is no flow. By
// Chernoff's bound, the mean of k such numbers passes x > 1 with a chance below exp(−k (x − 1 − ln x)).
#include "measure/flow/flow.hpp"

#include <vector>

#include "physics/random.hpp"

namespace carom {
namespace {

struct Resultant {
  Vec2 sum;
  double squares = 0;

  Resultant operator+(const Resultant& other) const { return {sum + other.sum, squares + other.squares}; }
};

double evidence_of_sum(double sum, double count) {
  return sum > count ? sum - count - count * portable_log(sum / count) : 0;
}

// A flow may fill the whole grid, or be a jet in a single cell, of which there are many to choose from.
double evidence_in(const std::vector<Resultant>& cells) {
  double count = 0;
  double sum = 0;
  double largest = 0;
  for (const Resultant& cell : cells) {
    if (!(cell.squares > 0)) continue;
    const double z = dot(cell.sum, cell.sum) / cell.squares;
    count += 1;
    sum += z;
    largest = std::max(largest, z);
  }
  if (count == 0) return 0;
  return std::max(evidence_of_sum(sum, count), evidence_of_sum(largest, 1) - portable_log(count));
}

// Adds each run of `run` cells to the next: a run of 1 halves the columns, and a whole row the rows.
void merge_neighbours(std::vector<Resultant>& cells, std::size_t run) {
  for (std::size_t first = 0; first < cells.size(); first += 2 * run) {
    for (std::size_t step = 0; step < run; ++step)
      cells[first / 2 + step] = cells[first + step] + cells[first + run + step];
  }
  cells.resize(cells.size() / 2);
}

}  // namespace

// The size and the direction of a flow are unknown, so each grid of 2ⁱ × 2ʲ cells is tried.
double evidence_of_flow(std::span<const Mover> movers) {
  constexpr std::size_t most_on_a_side = 16;
  constexpr std::size_t fewest_in_a_cell = 4;
  std::size_t side = 1;
  while (side < most_on_a_side && 4 * side * side * fewest_in_a_cell <= movers.size()) side *= 2;
  const FlowGrid grid(bounds_of(movers), side, side);
  std::vector<Resultant> finest(grid.size());
  for (const Mover& mover : movers) {
    Resultant& cell = finest[grid.cell_of(mover)];
    cell = cell + Resultant{mover.velocity * std::sqrt(mover.mass), mover.heat()};
  }
  double evidence = 0;
  std::vector<Resultant> cells;
  for (std::size_t columns = side; columns > 0; columns /= 2) {
    cells = finest;
    for (std::size_t rows = side; rows > 0; rows /= 2) {
      evidence = std::max(evidence, evidence_in(cells));
      if (rows > 1) merge_neighbours(cells, columns);
    }
    if (columns > 1) merge_neighbours(finest, 1);
  }
  return evidence;
}

}  // namespace carom
