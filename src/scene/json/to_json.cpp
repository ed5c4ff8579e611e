#include "scene/json/to_json.hpp"

#include <sstream>

#include "carom/scene_json.hpp"
#include "geometry/shapes.hpp"
#include "scene/json/from_json.hpp"

namespace carom {
namespace {

// The forms are those of decode_action().
template <class Action>
std::string encode_action(const Action& action) {
  if constexpr (Listed<Action>) {
    return encode(action);
  } else if constexpr (std::is_same_v<Action, Change::SetRestitution>) {
    return encode(action.restitution);
  } else if constexpr (has_at_most<Action, 1>) {
    const auto& [only] = action;
    return encode(only);
  } else {
    const auto& [wall, value] = action;
    return JsonObject().add(wall_names.at(wall), encode(value)).str();
  }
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

}  // namespace

std::string encode(Spin spin) {
  return spin.x == 0 && spin.y == 0 ? encode(spin.z) : encode(std::array{spin.x, spin.y, spin.z});
}

std::string encode(const Bond& bond) {
  JsonObject json;
  if (bond.other) json.add("disks", encode(std::array{bond.disk, *bond.other}));
  if (!bond.other) json.add("disk", encode(bond.disk)).add("anchor", encode(bond.anchor));
  json.add("length", encode(bond.length));
  if (bond.stuck) json.add("stuck", encode(true));
  return json.str();
}

std::string encode(const Segment& segment) {
  return std::visit(Overloaded{[&](Segment::Straight) {
                                 return encode(std::array{segment.from, segment.to});
                               },
                               [&](Segment::Arc arc) {
                                 return encode(std::array{segment.from, arc.through, segment.to});
                               },
                               [](const Segment::Polygon& polygon) { return encode(polygon.corners); },
                               [](const Segment::Ellipse& ellipse) { return encode(ellipse); }},
                    segment.curve);
}

std::string encode(const Obstacle& obstacle) {
  const std::string shape = std::visit([](const auto& any) { return encode(any); }, obstacle);
  JsonObject json;
  encode_members(traits_of(obstacle), json);
  return json.add(shape_name(obstacle), shape).str();
}

std::string encode(const Change& change) {
  JsonObject json;
  json.add("time", encode(change.time));
  if (change.every) json.add("every", encode(change.every));
  const auto timed = [&](std::string_view name, const std::string& action) {
    return json.add(name, action).str();
  };
  if (const Change::Rules* rules = rules_of(change.action)) {
    encode_members(*rules, json);
    return json.str();
  }
  if (const auto* set = std::get_if<Change::SetVelocity>(&change.action); set != nullptr && set->values) {
    JsonObject values;
    encode_members(*set->values, values.add("disk", encode(set->number)));
    const auto& [position, velocity, radius, mass, kind, spin, tip] = *set->values;
    const bool is_strike = tip && velocity && !position && !radius && !mass && !kind && !spin;
    return timed(is_strike ? "strike" : "set_disk", values.str());
  }
  if (const auto* set = std::get_if<Change::SetWallTemperature>(&change.action);
      set != nullptr && set->wall == Change::thermostat)
    return timed("thermostat", JsonObject().add("temperature", encode(set->temperature)).str());
  return timed(names_of<Change::Action>[change.action.index()],
               std::visit([](const auto& any) { return encode_action(any); }, change.action));
}

void write_scene(std::ostream& out, const Scene& scene, std::size_t disks,
                 const std::function<Disk(std::size_t)>& disk) {
  out << "{\n  \"format\": " << scene_format;
  static const Scene usual;
  for_each_field<Scene>([&]<class Value>(const Key<Scene, Value>& key) {
    const Value& value = scene.*key.member;
    if constexpr (std::is_same_v<Value, std::vector<Disk>>) {
      if (disks > 0 || scene.gases.empty()) write_list(out, key.name, disks, disk);
    } else if (is_default(value, usual.*key.member)) {
      return;
    } else if constexpr (requires(Value list) { list.emplace_back(); }) {
      if (key.name == "gas" && value.size() == 1) return write_member(out, key.name, encode(value[0]));
      write_list(out, key.name, value.size(), [&](std::size_t index) { return value[index]; });
    } else {
      write_member(out, key.name, encode(value));
    }
  });
  out << "\n}\n";
}

std::string to_json(const Scene& scene) {
  std::ostringstream out;
  write_scene(out, scene, scene.disks.size(), [&](std::size_t i) { return scene.disks[i]; });
  return out.str();
}

}  // namespace carom
