#include "scene/from_json.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/color_text.hpp"

namespace carom {
namespace {

using Type = JsonValue::Type;

template <class Item>
std::vector<Item> read_list(const JsonField& json, Item (*read)(const JsonField&)) {
  std::vector<Item> items;
  for (std::size_t i = 0; json && i < json.size(); ++i) items.push_back(read(json.at(i)));
  return items;
}

Bounds read_corners(const JsonField& json) { return {json["min"].vector(), json["max"].vector()}; }

Appearance read_appearance(const JsonField& json) {
  const std::string color = json["color"].text();
  return {json["kind"].text(), parse_color(color).value_or(color)};
}

std::optional<double> read_mass(const JsonField& json) {
  if (!json.is(Type::text)) return json.optional_number();
  if (json.text() != "infinite") json.refuse("must be a number without quotes, or \"infinite\".");
  return infinite_mass;
}

void allow_walls(const JsonField& json) {
  json.allow({wall_names[0], wall_names[1], wall_names[2], wall_names[3]});
}

Box read_box(const JsonField& json) {
  json.allow({"min", "max", "periodic", "wall_velocity", "wall_temperature"});
  Box box;
  if (json["min"] || json["max"]) box.bounds = read_corners(json);
  if (const JsonField periodic = json["periodic"]; periodic.is(Type::boolean)) {
    box.periodic.fill(periodic.truth());
  } else if (periodic) {
    periodic.require_pair("true or false for each axis, such as [true, false]");
    box.periodic = {periodic.at(0).truth(), periodic.at(1).truth()};
  }
  if (const JsonField walls = json["wall_velocity"]) {
    allow_walls(walls);
    for (int i = 0; i < wall_count; ++i)
      box.wall_velocity[i] = walls[wall_names[i]].optional_number().value_or(0);
  }
  if (const JsonField walls = json["wall_temperature"]) {
    allow_walls(walls);
    for (int i = 0; i < wall_count; ++i) box.wall_temperature[i] = walls[wall_names[i]].optional_number();
  }
  return box;
}

Gas read_gas(const JsonField& json) {
  json.allow({"disks", "packing", "aspect", "radius", "max_radius", "mass", "temperature", "start",
              "velocities", "seed", "region", "kind", "color"});
  Gas gas;
  gas.disks = json["disks"].whole(most_disks);
  gas.packing = json["packing"].optional_number();
  gas.aspect = json["aspect"].optional_number();
  gas.radius = json["radius"].optional_number().value_or(gas.radius);
  gas.max_radius = json["max_radius"].optional_number();
  gas.mass = read_mass(json["mass"]);
  gas.temperature = json["temperature"].optional_number().value_or(gas.temperature);
  if (const JsonField start = json["start"]) {
    gas.start = static_cast<Gas::Start>(start.choice({"automatic", "lattice", "random"}));
  }
  if (const JsonField velocities = json["velocities"]) {
    gas.velocities = static_cast<Gas::Velocities>(velocities.choice({"maxwell", "equal_speed"}));
  }
  if (json["seed"]) gas.seed = json["seed"].whole();
  if (const JsonField region = json["region"]) {
    region.allow({"min", "max"});
    gas.region = read_corners(region);
  }
  gas.appearance = read_appearance(json);
  return gas;
}

Obstacle read_obstacle(const JsonField& json) {
  json.allow({"segment", "circle", "ring"});
  const std::string_view name = json.only_key("segment, circle or ring");
  const JsonField shape = json[name];
  if (name == "segment") {
    shape.require_pair("its two ends, [[x, y], [x, y]]");
    return Segment{shape.at(0).vector(), shape.at(1).vector()};
  }
  shape.allow({"center", "radius"});
  const Vec2 center = shape["center"].vector();
  const double radius = shape["radius"].number();
  return name == "circle" ? Obstacle(Circle{center, radius}) : Ring{center, radius};
}

std::uint32_t read_number(const JsonField& json) {
  return static_cast<std::uint32_t>(json.whole(UINT32_MAX));
}

Change::Action read_action(std::string_view name, const JsonField& json) {
  if (name == "add_obstacle") return Change::AddObstacle{read_obstacle(json)};
  if (name == "remove_obstacle") return Change::RemoveObstacle{read_number(json)};
  if (name == "scale_velocities") return Change::ScaleVelocities{json.number()};
  if (name == "add_disk") return Change::AddDisk{read_disk(json)};
  if (name == "remove_disk") return Change::RemoveDisk{read_number(json)};
  if (name == "gravity") return Change::SetGravity{json.vector()};
  if (name == "restitution") return Change::SetRestitution{json.number()};
  if (name == "wall_restitution") return Change::SetWallRestitution{json.number()};
  if (name == "set_velocity") {
    json.allow({"disk", "velocity"});
    return Change::SetVelocity{read_number(json["disk"]), json["velocity"].vector()};
  }
  allow_walls(json);
  const std::string_view side = json.only_key("wall");
  const auto wall =
      static_cast<int>(std::find(wall_names.begin(), wall_names.end(), side) - wall_names.begin());
  if (name == "wall_velocity") return Change::SetWallVelocity{wall, json[side].number()};
  if (json[side].is(Type::null)) return Change::SetWallTemperature{wall, std::nullopt};
  return Change::SetWallTemperature{wall, json[side].number()};
}

void refuse_misplaced(const JsonField& json, JsonField::Names keys, std::string_view home) {
  if (!json.is(Type::object)) return;
  for (const std::string_view key : keys) {
    if (json[key]) json[key].refuse(fmt::format("is not a key of the whole scene. It belongs in {}.", home));
  }
}

}  // namespace

Change read_change(const JsonField& json) {
  json.allow({"time", "wall_velocity", "wall_temperature", "add_obstacle", "remove_obstacle",
              "scale_velocities", "add_disk", "remove_disk", "set_velocity", "gravity", "restitution",
              "wall_restitution"});
  const double time = json["time"].number();
  const std::string_view name = json.only_key("action beside its time", "time");
  return {time, read_action(name, json[name])};
}

void check_format(const JsonField& json) {
  const JsonField format = json["format"];
  if (!format || format.number() == scene_format) return;
  if (format.number() < scene_format) format.refuse(fmt::format("must be {}.", scene_format));
  format.refuse(fmt::format("is {}, but this carom reads format {}. Use a newer carom.", format.number(),
                            scene_format));
}

Disk read_disk(const JsonField& json) {
  json.allow({"position", "velocity", "radius", "mass", "kind", "color"});
  Disk disk;
  disk.position = json["position"].vector();
  if (json["velocity"]) disk.velocity = json["velocity"].vector();
  disk.radius = json["radius"].optional_number().value_or(disk.radius);
  disk.mass = read_mass(json["mass"]);
  disk.appearance = read_appearance(json);
  return disk;
}

Scene read_scene(const JsonField& json) {
  refuse_misplaced(json, {"periodic", "wall_velocity", "wall_temperature"}, "\"box\"");
  refuse_misplaced(json, {"packing", "aspect", "temperature"}, "\"gas\"");
  refuse_misplaced(json, {"radius", "mass"}, "\"gas\", or in each of \"disks\"");
  json.allow({"format", "title", "description", "box", "disks", "gas", "density", "obstacles", "gravity",
              "restitution", "wall_restitution", "rest_speed", "seed", "changes", "until"});
  Scene scene;
  scene.title = json["title"].text();
  scene.description = json["description"].text();
  if (json["box"]) scene.box = read_box(json["box"]);
  scene.disks = read_list(json["disks"], read_disk);
  const JsonField gas = json["gas"];
  scene.gases = !gas || gas.is(Type::list) ? read_list(gas, read_gas) : std::vector{read_gas(gas)};
  scene.density = json["density"].optional_number();
  scene.obstacles = read_list(json["obstacles"], read_obstacle);
  if (json["gravity"]) scene.gravity = json["gravity"].vector();
  scene.restitution = json["restitution"].optional_number().value_or(scene.restitution);
  scene.wall_restitution = json["wall_restitution"].optional_number().value_or(scene.wall_restitution);
  scene.rest_speed = json["rest_speed"].optional_number();
  if (json["seed"]) scene.seed = json["seed"].whole();
  scene.changes = read_list(json["changes"], read_change);
  scene.until = json["until"].optional_number();
  return scene;
}

}  // namespace carom
