// Any struct that lists its keys, as JSON that reads back to the same bits.
#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>

#include "base/json_value.hpp"
#include "scene/keys.hpp"

namespace carom {

// Writes a scene, one disk to a line, taking the disks from disk(index) in place of its own.
void write_scene(std::ostream& out, const Scene& scene, std::size_t disks,
                 const std::function<Disk(std::size_t)>& disk);

inline std::string encode(bool truth) { return truth ? "true" : "false"; }
inline std::string encode(double number) { return json_mass(number); }
inline std::string encode(Vec2 vector) { return json_vector(vector); }
inline std::string encode(const std::string& text) { return json_text(text); }
std::string encode(Spin spin);
std::string encode(const Bond& bond);
std::string encode(const Gas::Region& region);
std::string encode(const Obstacle& obstacle);
std::string encode(const Change& change);
template <class Value>
std::string encode(const Value& value);

// −0 is not the default 0: it has other bits.
template <class Value>
bool is_default(const Value& value, const Value& usual) {
  if constexpr (std::is_same_v<Value, double>) {
    return value == usual && std::signbit(value) == std::signbit(usual);
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    return is_default(value.x, usual.x) && is_default(value.y, usual.y);
  } else if constexpr (Optional<Value>) {
    return !value;
  } else if constexpr (PerWall<Value>) {
    return std::equal(value.begin(), value.end(), usual.begin(), is_default<typename Value::value_type>);
  } else if constexpr (requires { value.capacity(); }) {
    return value.empty();
  } else if constexpr (Listed<Value>) {
    return false;
  } else {
    return value == usual;
  }
}

template <class Struct>
void encode_members(const Struct& object, JsonObject& json) {
  [[maybe_unused]] static const Struct usual{};
  for_each_field<Struct>([&]<class Value>(const Key<Struct, Value>& key) {
    const Value& value = object.*key.member;
    if (key.presence == Presence::inlined) {
      if constexpr (Listed<Value>) encode_members(value, json);
      if constexpr (std::is_same_v<Value, std::optional<Bounds>>) {
        if (value) encode_members(*value, json);
      }
    } else if (key.presence != Presence::optional || !is_default(value, usual.*key.member)) {
      json.add(key.name, encode(value));
    }
  });
}

template <class Value>
std::string encode(const Value& value) {
  JsonObject json;
  if constexpr (Listed<Value>) {
    encode_members(value, json);
    return json.str();
  } else if constexpr (std::is_enum_v<Value>) {
    return json_text(names_of<Value>.at(static_cast<std::size_t>(value)));
  } else if constexpr (std::is_unsigned_v<Value>) {
    return std::to_string(value);
  } else if constexpr (Optional<Value>) {
    return value ? encode(*value) : "null";
  } else if constexpr (PerWall<Value>) {
    for (int wall = 0; wall < wall_count; ++wall) {
      if (!is_default(value[wall], {})) json.add(wall_names[wall], encode(value[wall]));
    }
    return json.str();
  } else {
    std::string items;
    for (const auto& item : value) items += (items.empty() ? "" : ", ") + encode(item);
    return "[" + items + "]";
  }
}

}  // namespace carom
