// The values of options. Each parser throws InputError.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "carom/scene.hpp"

namespace carom::cli {

// Any finite number.
double parse_number(const std::string& text);
// From 0 to largest_time.
double parse_time(const std::string& text);
// A whole number, which may be written 1e9.
std::uint64_t parse_count(const std::string& text, std::uint64_t least = 0);
// One of the choices, in any letter case; returns it as the list spells it.
std::string parse_choice(const std::string& text, const std::vector<std::string>& choices);
// The items between commas.
std::vector<std::string> parse_list(const std::string& text);
// A count that is cut off at the most that 32 bits hold. The library refuses what is too large.
std::uint32_t parse_small_count(const std::string& text, std::uint64_t least);
std::vector<std::uint32_t> parse_disk_numbers(const std::string& text);
// "W,H" from the origin, or "X0,Y0,X1,Y1".
Bounds parse_bounds(const std::string& text);

// For Option::take.
inline std::function<void(const std::string&)> set_flag(bool& flag) {
  return [&flag](const std::string& /*text*/) { flag = true; };
}

template <class Text>
std::function<void(const std::string&)> store(Text& place) {
  return [&place](const std::string& text) { place = text; };
}

// Stores parse(text, rest...).
template <class Value, class Parse, class... Rest>
std::function<void(const std::string&)> store(Value& place, Parse parse, Rest... rest) {
  return [&place, parse, rest...](const std::string& text) { place = parse(text, rest...); };
}

}  // namespace carom::cli
