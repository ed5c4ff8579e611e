// Birkhoff's coordinates of each bounce: the length along the boundary, and the sine of the angle at which
// the disk leaves. Lengths run on from one obstacle to the next in the scene's order, and then anticlockwise
// round the box.
#include "base/fields.hpp"
#include "base/sine.hpp"
#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"
#include "measure/sampled/catalogue.hpp"
#include "scene/actions.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

struct OnBoundary {
  double length = 0;  // from the shape's beginning
  Vec2 tangent;       // the way in which that grows
  double whole = 0;
};

double angle_between(Vec2 from, Vec2 to) {
  const double angle = std::atan2(cross(from, to), dot(from, to));
  return angle < 0 ? angle + full_turn : angle;
}

OnBoundary along_corners(const std::vector<Vec2>& corners, bool is_closed, Vec2 point) {
  OnBoundary nearest;
  double least = never;
  for (std::size_t index = 0; index + (is_closed ? 0 : 1) < corners.size(); ++index) {
    const Vec2 span = corners[(index + 1) % corners.size()] - corners[index];
    if (span == Vec2{}) continue;
    const double share = std::clamp(dot(point - corners[index], span) / dot(span, span), 0.0, 1.0);
    if (const double distance = length(corners[index] + span * share - point); distance < least) {
      least = distance;
      nearest.length = nearest.whole + share * length(span);
      nearest.tangent = span / length(span);
    }
    nearest.whole += length(span);
  }
  return nearest;
}

// By Simpson's rule, from the end of the x axis.
double length_on_ellipse(Vec2 radii, double angle) {
  constexpr int steps = 256;
  double sum = 0;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 way = direction_at(angle / full_turn * step / steps);
    sum += (step == 0 || step == steps ? 1 : 2 + 2 * (step % 2)) * length({radii.x * way.y, radii.y * way.x});
  }
  return sum * angle / (3 * steps);
}

OnBoundary along(const Obstacle& obstacle, Vec2 point) {
  const auto unit_across = [](Vec2 arm) { return Vec2{-arm.y, arm.x} / length(arm); };
  const auto of_segment = [&](const Segment& line) {
    return along_corners({line.from, line.to}, false, point);
  };
  const auto of_polygon = [&](const Polygon& polygon) { return along_corners(polygon.corners, true, point); };
  const auto of_arc = [&](const Arc& points) {
    const auto arc = CenteredArc::of(points);
    const Vec2 arm = point - arc.center;
    const double whole = arc.radius * angle_between(arc.first, arc.last);
    const double nearer_end = length(arm - arc.first) < length(arm - arc.last) ? 0 : whole;
    const double from_first = arc.spans(arm) ? arc.radius * angle_between(arc.first, arm) : nearer_end;
    return arc.is_clockwise ? OnBoundary{whole - from_first, -unit_across(arm), whole}
                            : OnBoundary{from_first, unit_across(arm), whole};
  };
  const auto of_ellipse = [&](const Ellipse& ellipse) {
    const Vec2 scaled = in_radii(point - ellipse.center, ellipse.radii);
    return OnBoundary{length_on_ellipse(ellipse.radii, angle_between({1, 0}, scaled)),
                      unit_across(in_radii(scaled, ellipse.radii)),
                      length_on_ellipse(ellipse.radii, full_turn)};
  };
  const auto of_round = [&](const auto& round) {
    return OnBoundary{round.radius * angle_between({1, 0}, point - round.center),
                      unit_across(point - round.center), round.radius * full_turn};
  };
  return std::visit(Overloaded{of_segment, of_arc, of_polygon, of_ellipse, of_round}, obstacle.shape);
}

class BoundaryMap : public Probe {
 public:
  using Probe::Probe;

  void note(const Collision& event, const GlobalState& globals, const RowSink& emit) override {
    if (!event.is_contact() || event.with == Collision::With::disk) return;
    const Scene& scene = globals.surroundings;
    for (std::size_t index = beginnings_.size() - 1; index < scene.obstacles.size(); ++index)
      beginnings_.push_back(beginnings_.back() + along(scene.obstacles[index], {}).whole);
    const auto& numbers = globals.obstacle_numbers;
    const bool is_wall = event.with == Collision::With::wall;
    const std::size_t index =
        is_wall ? numbers.size()
                : std::lower_bound(numbers.begin(), numbers.end(), event.second.number) - numbers.begin();
    const OnBoundary place = is_wall
                                 ? along_box(*scene.box->bounds, event.second.position)
                                 : along_image(scene.obstacles[index], event.second.position, periods(scene));
    const Vec2 velocity = event.first.velocity_after;
    emit({event.time, double(event.first.number), second_name(event), beginnings_[index] + place.length,
          dot(velocity, place.tangent) / length(velocity)});
  }

 private:
  static OnBoundary along_box(const Bounds& box, Vec2 point) {
    return along_corners({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, true, point);
  }

  // The bounce may have been off a periodic image of the obstacle.
  static OnBoundary along_image(const Obstacle& obstacle, Vec2 point, Vec2 period) {
    Vec2 nearest = point;
    for_each_image(period, 2, [&](Vec2 shift) {
      if (shift != Vec2{} &&
          std::abs(clearance(point + shift, obstacle.shape)) < std::abs(clearance(nearest, obstacle.shape)))
        nearest = point + shift;
    });
    return along(obstacle, nearest);
  }

  std::vector<double> beginnings_{0};  // of each obstacle, and then of the box
};

std::optional<Message> a_fixed_boundary(const MeasurementRequest& request) {
  const State& state = state_of(request.simulation);
  const std::span<const Change> changes = state.surroundings.changes;
  const auto moves = [](const Change& change) { return effects_of(change.action).moves_boundary; };
  const auto repeats_a_move = [&](const Repeat& repeat) { return moves(changes[repeat.change]); };
  if (!request.reading.features.has_any(feature_sets::moving_walls) &&
      !any_of(state.repeats, repeats_a_move) && !any_of(changes.subspan(state.changes_made), moves))
    return std::nullopt;
  return request.refusal("it needs walls and obstacles that stay as they are");
}

}  // namespace

Descriptor describe::boundary_map() {
  return {.columns = {"time", "disk", "surface", "s", "p"},
          .gives = Gives::events,
          .make = make_probe<BoundaryMap>,
          .allows = Features::all(),
          .needs = a_fixed_boundary,
          .why_empty = {"no_bounce", "no disk met a wall or an obstacle"},
          .plots = {{.title = "Boundary map",
                     .x = "s",
                     .y = "p",
                     .x_label = "length along the boundary",
                     .y_label = "sine of the angle",
                     .marks = Marks::specks,
                     .shown_in = ShownIn::run_report}}};
}

}  // namespace carom
