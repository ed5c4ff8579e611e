#include "scene/validate/overlaps.hpp"

#include "geometry/shapes.hpp"

namespace carom {

BoundsTree tree_of(const std::vector<Particle>& particles) {
  return BoundsTree::of(particles.size(), [&](std::uint32_t i) {
    return square_around(particles[i].position, particles[i].radius);
  });
}

void for_each_overlap(const std::vector<Particle>& particles, const BoundsTree& tree, Vec2 period,
                      const std::function<bool(const Overlap&)>& found) {
  bool more = true;
  for (const BoundsTree::Item& item : tree.items()) {
    const std::uint32_t i = item.index;
    const Particle& large = particles[i];
    // The larger disk of a pair finds it, so a heap of points, which cannot overlap, asks nothing.
    if (2 * large.radius <= touching_tolerance(0, largest_coordinate(large.position))) continue;
    for_each_image(period, 1, [&](Vec2 shift) {
      const auto compare = [&](std::uint32_t j) {
        const Particle& small = particles[j];
        if (!more || small.radius > large.radius || (small.radius == large.radius && j <= i)) return;
        const Vec2 direct = small.position - large.position;
        if (image_shift(direct, period) != shift) return;
        const Vec2 offset = direct - shift;
        const double reach = large.radius + small.radius;
        const double depth = reach - length(offset);
        const double coordinate =
            std::max(largest_coordinate(large.position), largest_coordinate(small.position));
        if (depth <= touching_tolerance(reach, coordinate)) return;
        more = found(i < j ? Overlap{i, j, offset, depth} : Overlap{j, i, -offset, depth});
      };
      tree.search_within(square_around(large.position + shift, large.radius), compare);
    });
    if (!more) return;
  }
}

}  // namespace carom
