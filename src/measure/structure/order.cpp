#include "carom/order.hpp"

#include <array>

#include "measure/structure/global_order.hpp"
#include "measure/structure/point_tree.hpp"

namespace carom {
namespace {

constexpr std::size_t neighbours = 6;

// exp(6iθ), from cos 2θ = (x² − y²) / r², sin 2θ = 2xy / r² and the triple-angle formulas.
std::complex<double> sixfold(Vec2 offset, double squared) {
  if (squared == 0) return 0;
  const double cosine = (offset.x * offset.x - offset.y * offset.y) / squared;
  const double sine = 2 * offset.x * offset.y / squared;
  return {cosine * (4 * cosine * cosine - 3), sine * (3 - 4 * sine * sine)};
}

std::complex<double> order_around(const PointTree& tree, const PointTree::Point& point) {
  struct Neighbour {
    double squared = never;
    Vec2 offset;
  };
  std::array<Neighbour, neighbours> nearest;
  tree.for_each_near(point, nearest.back().squared, [&](std::uint32_t, Vec2 offset, double squared) {
    std::size_t place = neighbours - 1;
    for (; place > 0 && nearest[place - 1].squared > squared; --place) nearest[place] = nearest[place - 1];
    nearest[place] = {squared, offset};
  });
  std::complex<double> sum;
  double found = 0;
  for (const Neighbour& neighbour : nearest) {
    if (neighbour.squared == never) break;
    sum += sixfold(neighbour.offset, neighbour.squared);
    found += 1;
  }
  return found > 0 ? sum / found : 0;
}

}  // namespace

std::vector<Vec2> centres_of(const Simulation& simulation) {
  std::vector<Vec2> positions(simulation.size());
  for (std::size_t index = 0; index < positions.size(); ++index)
    positions[index] = simulation.disk(index).position;
  return positions;
}

std::vector<std::complex<double>> psi6(const std::vector<Vec2>& positions, Vec2 period) {
  const PointTree tree(positions, period);
  std::vector<std::complex<double>> order(positions.size());
  for (const PointTree::Point& point : tree.points()) order[point.index] = order_around(tree, point);
  return order;
}

std::vector<std::complex<double>> psi6(const Simulation& simulation) {
  return psi6(centres_of(simulation), periods(simulation.surroundings()));
}

// The tree's order goes through the scene from place to place.
std::complex<double> global_psi6(const Simulation& simulation, std::size_t most) {
  const PointTree tree(centres_of(simulation), periods(simulation.surroundings()));
  const std::size_t count = std::min(most, tree.points().size());
  std::complex<double> sum;
  for (std::size_t step = 0; step < count; ++step)
    sum += order_around(tree, tree.points()[std::uint64_t{step} * tree.points().size() / count]);
  return sum / double(count);
}

}  // namespace carom
