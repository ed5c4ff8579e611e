#include "scene/walls.hpp"

#include <fmt/format.h>

#include <span>

#include "base/any_of.hpp"
#include "geometry/shapes.hpp"
#include "scene/keys.hpp"

namespace carom {

void check_dividers(const std::vector<Divider>& dividers, const Scene& scene, const Field& list) {
  if (dividers.size() > most_dividers)
    list.refuse({"too_many_dividers", "lists more than {} dividers.", most_dividers});
  for (std::size_t index = 0; index < dividers.size(); ++index) {
    const Divider& divider = dividers[index];
    check_fields(divider, list[index]);
    if (divider.x.has_value() == divider.y.has_value())
      list[index].refuse({"x_or_y", "needs either an \"x\" or a \"y\"."});
    if (!scene.box || scene.box->periodic[divider.axis()])
      list[index].refuse({"divider_needs_walls", "needs a box with walls along {}.", divider.x ? "x" : "y"});
  }
}

bool has_vibrating_walls(const Box& box) {
  return any_of(box.wall_vibration, [](const auto& vibration) { return vibration.has_value(); });
}

double strongest_load(const Scene& scene) {
  double strongest = 0;
  for (int wall = 0; wall < wall_count && scene.box; ++wall) {
    if (const std::optional<double>& mass = scene.box->wall_mass[wall])
      strongest = std::max(strongest, std::abs(scene.box->wall_force[wall]) / *mass);
  }
  return strongest;
}

std::string wall_name(std::uint32_t wall) {
  return wall < wall_count ? std::string(wall_names[wall]) : fmt::format("divider {}", wall - wall_count);
}

std::vector<Segment> dividers_of(const Scene& surroundings) {
  std::vector<Segment> lines;
  if (!surroundings.box || !surroundings.box->bounds) return lines;
  for (const Divider& divider : surroundings.box->dividers) {
    auto [from, to] = *surroundings.box->bounds;
    from[divider.axis()] = to[divider.axis()] = divider.place();
    lines.push_back({from, to});
  }
  return lines;
}

std::vector<ObstacleShape> solid_shapes_of(const Scene& surroundings) {
  std::vector<ObstacleShape> shapes;
  for (const Obstacle& obstacle : surroundings.obstacles) {
    if (!is_solid(obstacle)) continue;
    for (const ObstacleShape& image : images_of(obstacle.shape, surroundings)) shapes.push_back(image);
  }
  for (const Segment& divider : dividers_of(surroundings)) shapes.emplace_back(divider);
  return shapes;
}

void check_wall_exists(int wall, const Scene& scene, const Field& field) {
  if (wall < 0 || wall >= wall_count)
    field.refuse({"unknown_wall", "must name the left, right, bottom or top wall."});
  if (!scene.box) field.refuse({"wall_without_box", "needs a wall, but the scene has no box."});
  if (scene.box->periodic[wall / 2]) {
    field[wall_names[wall]].refuse(
        {"wall_is_periodic", "needs a wall, but the box is periodic along {}.", wall < 2 ? "x" : "y"});
  }
}

void check_walls(const Scene& scene, const Field& field) {
  const Box& box = *scene.box;
  check_dividers(box.dividers, scene, field["dividers"]);
  for (int wall = 0; wall < wall_count; ++wall) {
    if (box.wall_mass[wall]) check_wall_exists(wall, scene, field["wall_mass"]);
    if (box.wall_force[wall] != 0) check_wall_exists(wall, scene, field["wall_force"]);
    if (box.wall_vibration[wall]) check_wall_exists(wall, scene, field["wall_vibration"]);
    if (box.wall_slide[wall] != 0) check_wall_exists(wall, scene, field["wall_slide"]);
    if (box.wall_force[wall] != 0 && !box.wall_mass[wall])
      field["wall_force"][wall_names[wall]].refuse(
          {"force_without_mass", "needs a free wall. Give that wall a \"wall_mass\"."});
    if (box.wall_vibration[wall] && box.wall_mass[wall])
      field["wall_vibration"][wall_names[wall]].refuse(
          {"free_and_shaken", "cannot go with a \"wall_mass\": a wall is either driven or free."});
  }
}

void check_dividers_fit(const Box& box, const Field& field) {
  for (std::size_t index = 0; index < box.dividers.size(); ++index) {
    const Divider& divider = box.dividers[index];
    const int axis = divider.axis();
    const auto is_there_too = [&](const Divider& other) {
      return other.axis() == axis && other.place() == divider.place();
    };
    if (divider.place() <= box.bounds->min[axis] || divider.place() >= box.bounds->max[axis] ||
        any_of(std::span(box.dividers).first(index), is_there_too)) {
      field["dividers"][index].refuse(
          {"divider_misplaced",
           "is at {:g}, but must be between the walls at {:g} and {:g}, and not on another divider.",
           divider.place(), box.bounds->min[axis], box.bounds->max[axis]});
    }
  }
}

}  // namespace carom
