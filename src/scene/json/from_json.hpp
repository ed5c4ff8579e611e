// From a JSON tree to any struct that lists its keys. Only the form is checked here, and not the values.
#pragma once

#include <limits>
#include <vector>

#include "scene/json/json_field.hpp"
#include "scene/keys.hpp"

namespace carom {

inline constexpr int scene_format = 1;

// Refuses a newer format. This comes before anything else, since a newer file may have other keys.
void check_format(const JsonField& json);
Change read_change(const JsonField& json);
Scene read_scene(const JsonField& json);
// A JSON Schema of what read_scene() takes, for editors. It knows every key and its form, but not how one
// bears on another.
std::string scene_schema();

inline void decode(const JsonField& json, bool& truth) { truth = json.truth(); }
inline void decode(const JsonField& json, double& number) { number = json.number(); }
inline void decode(const JsonField& json, Vec2& vector) { vector = json.vector(); }
inline void decode(const JsonField& json, std::string& text) { text = json.text(); }
void decode(const JsonField& json, std::vector<Change>& changes);
void decode(const JsonField& json, std::array<bool, 2>& axes);
void decode(const JsonField& json, Spin& spin);
void decode(const JsonField& json, Bond& bond);
void decode(const JsonField& json, Gas::Region& region);
void decode(const JsonField& json, Obstacle& obstacle);

template <class Struct>
void append_key_names(std::vector<std::string_view>& names) {
  for_each_field<Struct>([&]<class Value>(const Key<Struct, Value>& key) {
    if (key.presence != Presence::inlined) return names.push_back(key.name);
    if constexpr (Listed<Value>) append_key_names<Value>(names);
    if constexpr (std::is_same_v<Value, std::optional<Bounds>>) append_key_names<Bounds>(names);
  });
}

template <class Struct, class Value>
void decode_key(const JsonField& json, const Key<Struct, Value>& key, Struct& object) {
  if (key.read != nullptr) return key.read(json, object.*key.member);
  decode(json, object.*key.member);
}

// Unless it `insists`, a required key may be absent.
template <class Struct>
void decode_members(const JsonField& json, Struct& object, bool insists = true) {
  for_each_field<Struct>([&]<class Value>(const Key<Struct, Value>& key) {
    [[maybe_unused]] Value& value = object.*key.member;
    if (key.presence == Presence::inlined) {
      if constexpr (Listed<Value>) decode_members(json, value);
      if constexpr (std::is_same_v<Value, std::optional<Bounds>>) {
        if (json["min"] || json["max"]) decode_members(json, value.emplace());
      }
    } else if (const JsonField given = json[key.name];
               given || (insists && key.presence == Presence::required)) {
      decode_key(given, key, object);
    }
  });
}

template <class Value>
void decode(const JsonField& json, Value& value) {
  if constexpr (Listed<Value>) {
    static const auto names = [] {
      std::vector<std::string_view> all(std::is_same_v<Value, Scene> ? 1 : 0, "format");
      append_key_names<Value>(all);
      if (std::is_same_v<Value, Scene>) all.emplace_back("$schema");  // for editors alone
      return all;
    }();
    json.allow(names);
    decode_members(json, value);
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(json.choice(names_of<Value>));
  } else if constexpr (std::is_unsigned_v<Value>) {
    value = static_cast<Value>(json.whole(std::numeric_limits<Value>::max()));
  } else if constexpr (Optional<Value>) {
    decode(json, value.emplace(typename Value::value_type{}));
  } else if constexpr (PerWall<Value>) {
    json.allow(wall_names);
    for (int wall = 0; wall < wall_count; ++wall) {
      if (const JsonField given = json[wall_names[wall]]) decode(given, value[wall]);
    }
  } else {
    value.resize(json.size());
    for (std::size_t index = 0; index < value.size(); ++index) decode(json.at(index), value[index]);
  }
}

}  // namespace carom
