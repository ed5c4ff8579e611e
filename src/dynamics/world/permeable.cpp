#include "dynamics/world/permeable.hpp"

#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"

namespace carom {

class PermeableObstacle::Filter final : public ContactFilter {
 public:
  Filter(const PermeableObstacle& permeable, const Surface& surface, const Parabola& flight,
         double least_radius, KindIndex kind)
      : permeable_(permeable), surface_(surface), flight_(flight), least_radius_(least_radius), kind_(kind) {}

  [[nodiscard]] bool counts(double delay) const override {
    using enum PassRule::Side;
    const auto& [shape, traits] = permeable_.obstacle_;
    const Body& body = flight_.body;
    const auto [position, velocity] =
        motion_after({body.position, body.velocity}, delay, flight_.acceleration);
    const auto& polygon = permeable_.polygon_;
    const double room = polygon ? polygon->distance_to(position) : clearance(position, shape);
    const bool absorbs = traits.absorbs;
    const bool is_filled = std::holds_alternative<Circle>(shape) && !absorbs;
    const double depth = std::max(body.radius, least_radius_) - (is_filled ? room : std::abs(room));
    const double margin =
        least_radius_ / 2 + tolerance::membrane_depth * body.radius +
        tolerance::membrane_rounding * (largest_coordinate(body.position) + taxicab_length(velocity) * delay);
    if (depth < -margin || (depth > margin && !absorbs)) return false;

    const bool is_hollow = std::holds_alternative<Concave>(surface_);
    PassRule::Side side = is_hollow ? inside : outside;
    if (is_thin(shape)) {
      side = polygon ? polygon->side_of(position) : side_of(shape, position);
    } else if (!absorbs && !is_filled && is_hollow != (room > 0)) {
      return false;  // it touches the ring's other side
    }
    return !permeable_.lets_pass(side, length(velocity), kind_);
  }

 private:
  const PermeableObstacle& permeable_;
  const Surface& surface_;
  const Parabola& flight_;
  double least_radius_;
  KindIndex kind_;
};

PermeableObstacle::PermeableObstacle(Obstacle obstacle, const Scene& scene) : obstacle_(std::move(obstacle)) {
  if (const auto* polygon = std::get_if<Polygon>(&obstacle_.shape))
    polygon_ = std::make_shared<const PolygonTree>(*polygon);
  std::optional<std::vector<PassRule>>& rules = obstacle_.traits.passes;
  if (!rules) rules.emplace();
  for (const PassRule& rule : *rules)
    kinds_.push_back(rule.kind && rule.kind != any_kind ? kind_index(scene, *rule.kind) : 0);
}

bool PermeableObstacle::lets_pass(PassRule::Side side, double speed, KindIndex kind) const {
  const std::vector<PassRule>& rules = *obstacle_.traits.passes;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const PassRule& rule = rules[index];
    if ((kinds_[index] == 0 || kinds_[index] == kind) && rule.from.value_or(side) == side &&
        speed > rule.faster_than.value_or(-1) && speed < rule.slower_than.value_or(never))
      return true;
  }
  return false;
}

// An absorber meets the centre alone.
double PermeableObstacle::time_to(const Surface& surface, const Parabola& flight, double least_radius,
                                  KindIndex kind) const {
  Body body = flight.body;
  if (obstacle_.traits.absorbs) body.radius = 0;
  Parabola filtered{body, flight.acceleration, flight.search};
  const Filter filter(*this, surface, filtered, least_radius, kind);
  filtered.search.filter = &filter;
  return std::visit([&](const auto& shape) { return shape.time_to(filtered, least_radius); }, surface);
}

}  // namespace carom
