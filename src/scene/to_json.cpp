#include "scene/to_json.hpp"

#include <cmath>
#include <sstream>

#include "base/json_value.hpp"
#include "carom/scene_json.hpp"
#include "scene/from_json.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// −0 is not the default: it has other bits.
bool is_zero(double value) { return value == 0 && !std::signbit(value); }
bool is_zero(Vec2 value) { return is_zero(value.x) && is_zero(value.y); }

void add_appearance(JsonObject& json, const Appearance& appearance) {
  if (!appearance.kind.empty()) json.add("kind", json_text(appearance.kind));
  if (!appearance.color.empty()) json.add("color", json_text(appearance.color));
}

JsonObject corners(const Bounds& bounds) {
  return JsonObject().add("min", json_vector(bounds.min)).add("max", json_vector(bounds.max));
}

std::string encode(const Box& box) {
  JsonObject json = box.bounds ? corners(*box.bounds) : JsonObject();
  const auto periodic = [&](int axis) { return std::string(box.periodic[axis] ? "true" : "false"); };
  if (box.periodic[0] || box.periodic[1]) json.add("periodic", "[" + periodic(0) + ", " + periodic(1) + "]");
  JsonObject velocities;
  JsonObject temperatures;
  for (int wall = 0; wall < wall_count; ++wall) {
    if (!is_zero(box.wall_velocity[wall]))
      velocities.add(wall_names[wall], json_number(box.wall_velocity[wall]));
    if (const auto& kt = box.wall_temperature[wall]) temperatures.add(wall_names[wall], json_number(*kt));
  }
  if (!velocities.empty()) json.add("wall_velocity", velocities.str());
  if (!temperatures.empty()) json.add("wall_temperature", temperatures.str());
  return json.str();
}

std::string encode(const Disk& disk) {
  JsonObject json;
  json.add("position", json_vector(disk.position));
  if (!is_zero(disk.velocity)) json.add("velocity", json_vector(disk.velocity));
  json.add("radius", json_number(disk.radius));
  if (disk.mass) json.add("mass", json_mass(*disk.mass));
  add_appearance(json, disk.appearance);
  return json.str();
}

std::string encode(const Gas& gas) {
  JsonObject json;
  json.add("disks", std::to_string(gas.disks));
  if (gas.packing) json.add("packing", json_number(*gas.packing));
  if (gas.aspect) json.add("aspect", json_number(*gas.aspect));
  json.add("radius", json_number(gas.radius));
  if (gas.max_radius) json.add("max_radius", json_number(*gas.max_radius));
  if (gas.mass) json.add("mass", json_mass(*gas.mass));
  json.add("temperature", json_number(gas.temperature));
  if (gas.start == Gas::Start::lattice) json.add("start", json_text("lattice"));
  if (gas.start == Gas::Start::random) json.add("start", json_text("random"));
  if (gas.velocities == Gas::Velocities::equal_speed) json.add("velocities", json_text("equal_speed"));
  if (gas.seed != 0) json.add("seed", std::to_string(gas.seed));
  if (gas.region) json.add("region", corners(*gas.region).str());
  add_appearance(json, gas.appearance);
  return json.str();
}

std::string single(std::string_view key, std::string_view value) {
  return JsonObject().add(key, value).str();
}

std::string encode(const Obstacle& obstacle) {
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    return single("segment", "[" + json_vector(segment->from) + ", " + json_vector(segment->to) + "]");
  }
  const auto* ring = std::get_if<Ring>(&obstacle);
  const Circle round = ring != nullptr ? Circle{ring->center, ring->radius} : std::get<Circle>(obstacle);
  return single(
      shape_name(obstacle),
      JsonObject().add("center", json_vector(round.center)).add("radius", json_number(round.radius)).str());
}

struct ActionWriter {
  JsonObject& json;

  void operator()(const Change::SetWallVelocity& set) const {
    json.add("wall_velocity", single(wall_names.at(set.wall), json_number(set.velocity)));
  }
  void operator()(const Change::SetWallTemperature& set) const {
    json.add("wall_temperature",
             single(wall_names.at(set.wall), set.temperature ? json_number(*set.temperature) : "null"));
  }
  void operator()(const Change::AddObstacle& add) const { json.add("add_obstacle", encode(add.obstacle)); }
  void operator()(const Change::RemoveObstacle& remove) const {
    json.add("remove_obstacle", std::to_string(remove.number));
  }
  void operator()(const Change::ScaleVelocities& scale) const {
    json.add("scale_velocities", json_number(scale.factor));
  }
  void operator()(const Change::AddDisk& add) const { json.add("add_disk", encode(add.disk)); }
  void operator()(const Change::RemoveDisk& remove) const {
    json.add("remove_disk", std::to_string(remove.number));
  }
  void operator()(const Change::SetVelocity& set) const {
    json.add("set_velocity", JsonObject()
                                 .add("disk", std::to_string(set.number))
                                 .add("velocity", json_vector(set.velocity))
                                 .str());
  }
  void operator()(const Change::SetGravity& set) const { json.add("gravity", json_vector(set.gravity)); }
  void operator()(const Change::SetRestitution& set) const {
    json.add("restitution", json_number(set.restitution));
  }
  void operator()(const Change::SetWallRestitution& set) const {
    json.add("wall_restitution", json_number(set.restitution));
  }
};

std::string encode(const Change& change) {
  JsonObject json;
  json.add("time", json_number(change.time));
  std::visit(ActionWriter{json}, change.action);
  return json.str();
}

void write_member(std::ostream& out, std::string_view key, std::string_view value) {
  out << ",\n  \"" << key << "\": " << value;
}

template <class Item>
void write_list(std::ostream& out, std::string_view key, std::size_t size, const Item& item) {
  write_member(out, key, "[");
  for (std::size_t i = 0; i < size; ++i) out << (i == 0 ? "\n    " : ",\n    ") << encode(item(i));
  out << (size == 0 ? "]" : "\n  ]");
}

template <class Item>
void write_list(std::ostream& out, std::string_view key, const std::vector<Item>& items) {
  if (!items.empty()) write_list(out, key, items.size(), [&](std::size_t i) { return items[i]; });
}

}  // namespace

void write_scene(std::ostream& out, const Scene& scene, std::size_t disks,
                 const std::function<Disk(std::size_t)>& disk) {
  out << "{\n  \"format\": " << scene_format;
  if (!scene.title.empty()) write_member(out, "title", json_text(scene.title));
  if (!scene.description.empty()) write_member(out, "description", json_text(scene.description));
  if (scene.box) write_member(out, "box", encode(*scene.box));
  if (scene.density) write_member(out, "density", json_number(*scene.density));
  if (!is_zero(scene.gravity)) write_member(out, "gravity", json_vector(scene.gravity));
  if (scene.restitution != 1) write_member(out, "restitution", json_number(scene.restitution));
  if (scene.wall_restitution != 1) write_member(out, "wall_restitution", json_number(scene.wall_restitution));
  if (scene.rest_speed) write_member(out, "rest_speed", json_number(*scene.rest_speed));
  if (scene.seed != 0) write_member(out, "seed", std::to_string(scene.seed));
  if (scene.until) write_member(out, "until", json_number(*scene.until));
  write_list(out, "obstacles", scene.obstacles);
  if (disks > 0 || scene.gases.empty()) write_list(out, "disks", disks, disk);
  if (scene.gases.size() == 1) {
    write_member(out, "gas", encode(scene.gases[0]));
  } else {
    write_list(out, "gas", scene.gases);
  }
  write_list(out, "changes", scene.changes);
  out << "\n}\n";
}

std::string to_json(const Scene& scene) {
  std::ostringstream out;
  write_scene(out, scene, scene.disks.size(), [&](std::size_t i) { return scene.disks[i]; });
  return out.str();
}

}  // namespace carom
