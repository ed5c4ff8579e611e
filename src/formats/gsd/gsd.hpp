// The layout of a GSD file (https://gsd.readthedocs.io, "File layer" and "HOOMD Schema"): a header, an index
// of chunks, a list of their names, and the chunks, each an array of N rows and M columns.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

namespace carom::gsd {

static_assert(std::endian::native == std::endian::little, "GSD files are read and written as they lie");

inline constexpr std::uint64_t magic = 0x65DF65DF65DF65DF;
inline constexpr std::string_view magic_bytes = "\xDF\x65\xDF\x65\xDF\x65\xDF\x65";
inline constexpr std::uint64_t name_unit = 64;  // the list of names is sized in these

constexpr std::uint32_t version(std::uint32_t major, std::uint32_t minor) { return major << 16 | minor; }

struct Header {
  std::uint64_t magic = 0;
  std::uint64_t index_location = 0;
  std::uint64_t index_entries = 0;  // allocated
  std::uint64_t names_location = 0;
  std::uint64_t names_units = 0;
  std::uint32_t schema_version = 0;
  std::uint32_t file_version = 0;
  std::array<char, 64> application{};
  std::array<char, 64> schema{};
  std::array<char, 80> reserved{};
};

enum class Type : std::uint8_t { u8 = 1, u16, u32, u64, i8, i16, i32, i64, f32, f64, text };

// 0 for an unknown type.
constexpr std::uint64_t size_of(Type type) {
  constexpr std::array<std::uint64_t, 12> sizes{0, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 1};
  return type <= Type::text ? sizes[std::size_t(type)] : 0;
}

// Entries are in order of frame. The first with location 0 ends the index.
struct Entry {
  std::uint64_t frame = 0;
  std::uint64_t rows = 0;
  std::uint64_t location = 0;
  std::uint32_t columns = 0;
  std::uint16_t name = 0;
  Type type{};
  std::uint8_t flags = 0;
};

static_assert(sizeof(Header) == 256 && sizeof(Entry) == 32);

// A size past a float's range, an infinite mass too, becomes the largest float.
inline float to_float(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return float(std::clamp(value, -largest, largest));
}

template <std::size_t size>
std::array<float, size> to_floats(const std::array<double, size>& values) {
  std::array<float, size> floats{};
  std::transform(values.begin(), values.end(), floats.begin(), to_float);
  return floats;
}

// What carom adds to the schema: the doubles that the schema's floats were rounded from, and the rest.
inline constexpr std::string_view exact_position = "log/particles/carom/position";
inline constexpr std::string_view exact_velocity = "log/particles/carom/velocity";
inline constexpr std::string_view exact_radius = "log/particles/carom/radius";
inline constexpr std::string_view exact_mass = "log/particles/carom/mass";
inline constexpr std::string_view disk_number = "log/particles/carom/number";
inline constexpr std::string_view exact_spin = "log/particles/carom/spin";
inline constexpr std::string_view disk_color = "log/particles/Color";
inline constexpr std::string_view frame_time = "log/time";
inline constexpr std::string_view frame_scene = "log/carom/scene";

}  // namespace carom::gsd
