#include "scene/walls.hpp"

#include <fmt/format.h>

#include <span>

#include "base/any_of.hpp"
#include "base/sine.hpp"
#include "scene/keys.hpp"

namespace carom {
namespace {

// The phase of a new vibration at which the wall is as far from its mean place, and going the same way, as
// in the old one. So the mean stays, if the new amplitude is large enough.
double phase_to_continue(const Vibration& old, double amplitude) {
  const auto [cosine, sine] = direction_at(old.phase);
  double low = -0.25;
  double high = 0.25;
  for (int step = 0; step < 54; ++step) {
    const double middle = (low + high) / 2;
    (amplitude * direction_at(middle).y < old.amplitude * sine ? low : high) = middle;
  }
  return cosine < 0 ? 0.5 - high : high - std::floor(high);
}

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

template <class Walls>
void check_all_exist(const Walls& given, const Scene& scene, const Field& field) {
  for (int wall = 0; wall < wall_count; ++wall) {
    using Force = typename decltype(given.wall_force)::value_type;
    if (given.wall_mass[wall]) check_wall_exists(wall, scene, field["wall_mass"]);
    if (given.wall_force[wall] != Force{}) check_wall_exists(wall, scene, field["wall_force"]);
    if (given.wall_vibration[wall]) check_wall_exists(wall, scene, field["wall_vibration"]);
    if (given.wall_slide[wall] != Force{}) check_wall_exists(wall, scene, field["wall_slide"]);
  }
}

}  // namespace

bool has_vibrating_walls(const Box& box) {
  return any_of(box.wall_vibration, [](const auto& vibration) { return vibration.has_value(); });
}

double strongest_load(const Scene& scene) {
  double strongest = 0;
  for (int wall = 0; wall < wall_count && scene.box; ++wall)
    strongest = std::max(strongest, std::abs(scene.box->wall_force[wall]) /
                                        scene.box->wall_mass[wall].value_or(infinite_mass));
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
    lines.push_back({from, to, {wall_name(std::uint32_t(wall_count + lines.size()))}});
  }
  return lines;
}

void set_walls(Box& box, const Change::Rules& rules) {
  for (int wall = 0; wall < wall_count; ++wall) {
    if (rules.wall_mass[wall] == infinite_mass) {
      box.wall_mass[wall].reset();
      box.wall_velocity[wall] = box.wall_force[wall] = 0;
    } else if (rules.wall_mass[wall]) {
      box.wall_mass[wall] = rules.wall_mass[wall];
    }
    box.wall_force[wall] = rules.wall_force[wall].value_or(box.wall_force[wall]);
    box.wall_slide[wall] = rules.wall_slide[wall].value_or(box.wall_slide[wall]);
    if (std::optional<Vibration> wanted = rules.wall_vibration[wall]) {
      const std::optional<Vibration>& old = box.wall_vibration[wall];
      if (old && wanted->phase == 0) wanted->phase = phase_to_continue(*old, wanted->amplitude);
      box.wall_vibration[wall] = wanted->amplitude > 0 ? wanted : std::nullopt;
    }
  }
  if (rules.dividers) box.dividers = *rules.dividers;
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

void check_named_walls(const Change::Rules& rules, const Scene& scene, const Field& field) {
  check_all_exist(rules, scene, field);
  if (!rules.dividers) return;
  if (!scene.box) field["dividers"].refuse({"wall_without_box", "needs a wall, but the scene has no box."});
  check_dividers(*rules.dividers, scene, field["dividers"]);
}

void check_walls(const Scene& scene, const Field& field) {
  const Box& box = *scene.box;
  check_all_exist(box, scene, field);
  check_dividers(box.dividers, scene, field["dividers"]);
  for (int wall = 0; wall < wall_count; ++wall) {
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
