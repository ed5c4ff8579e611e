#include "scene/json/from_json.hpp"

#include <algorithm>

#include "scene/color_text.hpp"

namespace carom {
namespace {

using Type = JsonValue::Type;

// Gives the variant the alternative that has this name, as read(alternative) leaves it.
template <class Variant, class Read>
void decode_alternative(std::string_view name, Variant& variant, Read read) {
  static_assert(names_of<Variant>.size() == std::variant_size_v<Variant>);
  const auto take = [&](auto alternative) {
    read(alternative);
    variant = std::move(alternative);
  };
  const auto take_named = [&]<std::size_t... index>(std::index_sequence<index...>) {
    ((name == names_of<Variant>[index] ? take(std::variant_alternative_t<index, Variant>{}) : void()), ...);
  };
  take_named(std::make_index_sequence<std::variant_size_v<Variant>>());
}

template <class Action>
void decode_action(const JsonField& json, Action& action) {
  if constexpr (!WrittenAsObject<Action>) {
    decode_key(json, key_of<Action>, action);
  } else if constexpr (Listed<Action>) {
    decode(json, action);
  } else {  // the name of one wall, with its new value
    auto& [wall, value] = action;
    json.allow(wall_names);
    const std::string_view side = json.only_key("wall");
    wall = static_cast<int>(std::find(wall_names.begin(), wall_names.end(), side) - wall_names.begin());
    if (!Optional<decltype(value)> || !json[side].is(Type::null)) decode(json[side], value);
  }
}

Change::SetDisk read_set_kind(const JsonField& json) {
  json.allow(std::array<std::string_view, 2>{"disk", "kind"});
  Change::SetDisk set{.kind = json["kind"].text()};
  decode(json["disk"], set.number);
  return set;
}

void decode_shape(const JsonField& json, Segment& segment) {
  json.require_pair("its two ends, [[x, y], [x, y]]");
  segment = {json.at(0).vector(), json.at(1).vector()};
}

void decode_shape(const JsonField& json, Arc& arc) {
  std::vector<Vec2> points;
  decode(json, points);
  if (points.size() != 3) json.refuse({"arc_points", "must be three points: from, through and to."});
  arc = {points[0], points[1], points[2]};
}

void decode_shape(const JsonField& json, Polygon& polygon) { decode(json, polygon.corners); }
void decode_shape(const JsonField& json, Listed auto& shape) { decode(json, shape); }

void refuse_misplaced(const JsonField& json, std::initializer_list<std::string_view> keys,
                      std::string_view home) {
  if (!json.is(Type::object)) return;
  for (const std::string_view key : keys) {
    if (json[key])
      json[key].refuse({"misplaced_key", "is not a key of the whole scene. It belongs in {}.", home});
  }
}

}  // namespace

void read_or_infinite(const JsonField& json, double& number) {
  if (json.is(Type::text) && json.text() != "infinite")
    json.refuse({"not_a_mass", "must be a number without quotes, or \"infinite\"."});
  number = json.is(Type::text) ? infinite_mass : json.number();
}

void read_optional_or_infinite(const JsonField& json, std::optional<double>& number) {
  read_or_infinite(json, number.emplace());
}

void decode(const JsonField& json, Spin& spin) {
  if (json.is(Type::list) && json.size() != 3)
    json.refuse({"not_a_spin", "must be a number, or for a ball [x, y, z]."});
  spin = json.is(Type::list) ? Spin{json.at(0).number(), json.at(1).number(), json.at(2).number()}
                             : Spin{0, 0, json.number()};
}

void read_color(const JsonField& json, std::string& color) {
  color = parse_color(json.text()).value_or(json.text());
}

void read_disk_count(const JsonField& json, std::uint64_t& count) { count = json.whole(most_disks); }

// Each of these two takes a list, or a single item.
void read_gases(const JsonField& json, std::vector<Gas>& gases) {
  if (json.is(Type::list)) return decode(json, gases);
  decode(json, gases.emplace_back());
}

void read_passes(const JsonField& json, std::optional<std::vector<PassRule>>& rules) {
  if (json.is(Type::list)) return decode(json, rules.emplace());
  decode(json, rules.emplace(1).front());
}

void decode(const JsonField& json, Gas::Region& region) {
  if (json.is(Type::object) && (json["center"] || json["radius"])) region = Circle();
  std::visit([&](auto& shape) { decode(json, shape); }, region);
}

void read_wall_masses(const JsonField& json, OfWalls<double>& masses) {
  json.allow(wall_names);
  for (int wall = 0; wall < wall_count; ++wall) {
    if (const JsonField given = json[wall_names[wall]]) read_optional_or_infinite(given, masses[wall]);
  }
}

// Its position is optional, since a region may take its place.
void read_source_disk(const JsonField& json, Disk& disk) {
  std::vector<std::string_view> keys;
  append_key_names<Disk>(keys);
  json.allow(keys);
  decode_members(json, disk, false);
}

void decode(const JsonField& json, Bond& bond) {
  json.allow(std::array<std::string_view, 5>{"disks", "disk", "anchor", "length", "stuck"});
  if (bool(json["disks"]) == (json["disk"] || json["anchor"]))
    json.refuse({"bond_ends", "needs either two \"disks\", or a \"disk\" and an \"anchor\"."});
  if (const JsonField disks = json["disks"]) {
    disks.require_pair("the numbers of two disks, such as [0, 1]");
    decode(disks.at(0), bond.disk);
    decode(disks.at(1), bond.other);
  } else {
    decode(json["disk"], bond.disk);
    decode(json["anchor"], bond.anchor);
  }
  decode(json["length"], bond.length);
  if (json["stuck"]) decode(json["stuck"], bond.stuck);
}

void decode(const JsonField& json, std::array<bool, 2>& axes) {
  if (json.is(Type::boolean)) return axes.fill(json.truth());
  json.require_pair("true or false for each axis, such as [true, false]");
  axes = {json.at(0).truth(), json.at(1).truth()};
}

void decode(const JsonField& json, Obstacle& obstacle) {
  constexpr auto& shapes = names_of<ObstacleShape>;
  std::vector<std::string_view> keys(shapes.begin(), shapes.end());
  append_key_names<ObstacleTraits>(keys);
  json.allow(keys);
  const std::string_view name = json.only_key("segment, circle or ring, or an arc, polygon or ellipse",
                                              std::span(keys).subspan(shapes.size()));
  decode_alternative(name, obstacle.shape, [&](auto& shape) { decode_shape(json[name], shape); });
  decode_members(json, obstacle.traits);
}

void decode(const JsonField& json, std::vector<Change>& changes) {
  for (std::size_t index = 0; index < json.size(); ++index) changes.push_back(read_change(json.at(index)));
}

Change read_change(const JsonField& json) {
  std::vector<std::string_view> keys{"time", "every", "set_kind"};
  keys.insert(keys.end(), names_of<Change::Action>.begin(), names_of<Change::Action>.end());
  json.allow(keys);
  Change change{json["time"].number(), {}, json["every"].optional_number()};
  const std::string_view name = json.only_key("action beside its time", std::span(keys).first(2));
  if (name == "set_kind") change.action = read_set_kind(json[name]);
  decode_alternative(name, change.action, [&](auto& action) { decode_action(json[name], action); });
  return change;
}

void check_format(const JsonField& json) {
  const JsonField format = json["format"];
  if (!format || format.number() == scene_format) return;
  if (format.number() < scene_format) format.refuse({"older_format", "must be {}.", scene_format});
  format.refuse({"newer_format", "is {}, but this carom reads format {}. Use a newer carom.", format.number(),
                 scene_format});
}

Scene read_scene(const JsonField& json) {
  refuse_misplaced(json,
                   {"periodic", "wall_velocity", "wall_temperature", "wall_mass", "wall_force",
                    "wall_vibration", "wall_slide", "dividers"},
                   "\"box\"");
  refuse_misplaced(json, {"packing", "aspect", "temperature"}, "\"gas\"");
  refuse_misplaced(json, {"radius", "mass"}, "\"gas\", or in each of \"disks\"");
  Scene scene;
  decode(json, scene);
  return scene;
}

}  // namespace carom
