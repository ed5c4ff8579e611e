#include "scene/json/to_json.hpp"

#include <ostream>

#include "carom/scene_json.hpp"
#include "scene/json/from_json.hpp"

namespace carom {
namespace {

// The forms are those of decode_action().
template <class Action>
std::string encode_action(const Action& action) {
  if constexpr (!WrittenAsObject<Action>) {
    return encode(action.*key_of<Action>.member);
  } else if constexpr (Listed<Action>) {
    return encode(action);
  } else {
    const auto& [wall, value] = action;
    return JsonObject().add(wall_names.at(wall), encode(value)).str();
  }
}

// A "set_disk" that is no more than a strike is written as one. Checkpoints and sweeps know a scene by its
// text, so that must stay.
std::string_view written_name(const Change::Action& action) {
  const auto* set = std::get_if<Change::SetDisk>(&action);
  const bool is_strike = set != nullptr && set->tip && set->velocity && !set->position && !set->radius &&
                         !set->mass && !set->kind && !set->spin;
  return is_strike ? key_of<Change::Strike>.name : key_name(action);
}

std::string encode_shape(const Segment& segment) { return encode(std::array{segment.from, segment.to}); }
std::string encode_shape(const Arc& arc) { return encode(std::array{arc.from, arc.through, arc.to}); }
std::string encode_shape(const Polygon& polygon) { return encode(polygon.corners); }
std::string encode_shape(const Listed auto& shape) { return encode(shape); }

// Text goes through this and not through a stream, whose locales would be a tenth of the JavaScript package.
using Emit = std::function<void(const std::string& text)>;

void emit_member(const Emit& emit, std::string_view key, const std::string& value) {
  emit(",\n  \"" + std::string(key) + "\": " + value);
}

void emit_list(const Emit& emit, std::string_view key, std::size_t size,
               const std::function<std::string(std::size_t)>& item) {
  emit_member(emit, key, "[");
  for (std::size_t i = 0; i < size; ++i) {
    emit(i == 0 ? "\n    " : ",\n    ");
    emit(item(i));
  }
  emit(size == 0 ? "]" : "\n  ]");
}

void emit_scene(const Emit& emit, const Scene& scene, std::size_t disks,
                const std::function<Disk(std::size_t)>& disk) {
  emit("{\n  \"format\": " + std::to_string(scene_format));
  static const Scene usual;
  for_each_field<Scene>([&]<class Value>(const Key<Scene, Value>& key) {
    const Value& value = scene.*key.member;
    if constexpr (std::is_same_v<Value, std::vector<Disk>>) {
      if (disks > 0 || scene.gases.empty())
        emit_list(emit, key.name, disks, [&](std::size_t index) { return encode(disk(index)); });
    } else if (is_default(value, usual.*key.member)) {
      return;
    } else if constexpr (requires(Value list) { list.emplace_back(); }) {
      if (key.name == "gas" && value.size() == 1) return emit_member(emit, key.name, encode(value[0]));
      emit_list(emit, key.name, value.size(), [&](std::size_t index) { return encode(value[index]); });
    } else {
      emit_member(emit, key.name, encode(value));
    }
  });
  emit("\n}\n");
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

std::string encode(const Gas::Region& region) {
  return std::visit([](const auto& shape) { return encode(shape); }, region);
}

std::string encode(const Obstacle& obstacle) {
  const std::string shape = std::visit([](const auto& any) { return encode_shape(any); }, obstacle.shape);
  JsonObject json;
  encode_members(obstacle.traits, json);
  return json.add(key_name(obstacle.shape), shape).str();
}

std::string encode(const Change& change) {
  const std::string action = std::visit([](const auto& any) { return encode_action(any); }, change.action);
  JsonObject json;
  json.add("time", encode(change.time));
  if (change.every) json.add("every", encode(change.every));
  return json.add(written_name(change.action), action).str();
}

void write_scene(std::ostream& out, const Scene& scene, std::size_t disks,
                 const std::function<Disk(std::size_t)>& disk) {
  emit_scene([&](const std::string& text) { out << text; }, scene, disks, disk);
}

std::string to_json(const Scene& scene) {
  std::string json;
  emit_scene([&](const std::string& text) { json += text; }, scene, scene.disks.size(),
             [&](std::size_t i) { return scene.disks[i]; });
  return json;
}

}  // namespace carom
