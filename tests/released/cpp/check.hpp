#pragma once

#include <carom/scene_json.hpp>
#include <cmath>
#include <iostream>
#include <string_view>

inline int failures = 0;

inline void record(bool holds, const char* claim, const char* file, int line) {
  if (holds) return;
  std::cerr << file << ':' << line << ": not so: " << claim << '\n';
  ++failures;
}

template <class Error, class Action>
bool throws(const Action& action) {
  try {
    action();
  } catch (const Error&) {
    return true;
  }
  return false;
}

#define CHECK(...) record(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define REFUSED(...) \
  record(throws<carom::InputError>([&] { __VA_ARGS__; }), "refused: " #__VA_ARGS__, __FILE__, __LINE__)

inline bool near(double a, double b) { return std::abs(a - b) <= 1e-12; }
inline bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

// They meet at time 1 and leave with velocities 0 and 2. The light one hits the right wall at time 3.
inline constexpr std::string_view head_on_json =
    R"({"title": "Head-on", "box": {"min": [-2, -2], "max": [6.5, 2]},
    "disks": [{"position": [0, 0], "velocity": [1, 0], "mass": 3, "kind": "heavy"},
              {"position": [3, 0], "velocity": [-1, 0]}]})";
inline carom::Scene head_on() { return carom::parse_scene(head_on_json, "head-on"); }

inline carom::Scene small_gas() {
  return carom::parse_scene(R"({"box": {"periodic": true}, "gas": {"disks": 16, "packing": 0.3}})", "gas");
}
inline constexpr std::string_view gas_at_100 = "ed2874019ed0cb1e";  // its fingerprint at that time
inline constexpr std::uint64_t gas_collisions_by_100 = 1859;
inline constexpr double gas_pressure_by_100 = 0.7728507208097065;

void check_layouts();
void check_engine();
void check_running();
void check_files();
