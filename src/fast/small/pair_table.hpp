// The times of all events among a few disks, in a square table. A disk's row is worked out after each of its
// events. So a pair's time is in the row of the disk that changed last, and the entry in the other's row is
// stale. The diagonal has each disk's next event with a wall, an obstacle or a timer. An entry may also be a
// collision that the rules will refuse.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/tolerances.hpp"
#include "dynamics/world/world.hpp"

namespace carom {

struct PairTable {
  static constexpr std::uint32_t capacity = 48;
  struct alignas(64) Column : std::array<double, capacity> {};

  // A key is a time whose last bits are replaced by its row and column. So one vector minimum finds both the
  // earliest time and where it is.
  struct Key {
    static constexpr unsigned index_bits = 6;
    static constexpr std::int64_t place_mask = (1 << 2 * index_bits) - 1;
    static constexpr std::int64_t time_mask = std::numeric_limits<std::int64_t>::max() - place_mask;
    static constexpr double latest = 0x1p1000;  // infinity has no bits to spare

    std::int64_t bits;
    bool is_contested;  // another time in the table may be as early, or tied to it

    static std::int64_t place(std::uint32_t row, std::uint32_t column) { return row << index_bits | column; }
    [[nodiscard]] std::uint32_t row() const { return (bits & place_mask) >> index_bits; }
    [[nodiscard]] std::uint32_t column() const { return bits & (place_mask >> index_bits); }
    // The time lies between these.
    [[nodiscard]] double from() const { return __builtin_bit_cast(double, bits& time_mask); }
    [[nodiscard]] double to() const { return __builtin_bit_cast(double, bits | place_mask); }
  };

  explicit PairTable(const World& world) : world(world), disks(world.state().size()), times(disks) {}

  // No disk meets one that is not yet entered.
  void clear() {
    const std::uint32_t read = (disks + 7) / 8 * 8;  // by the kernels, which take whole vectors
    std::fill_n(x.begin(), read, std::numeric_limits<double>::quiet_NaN());
    std::fill_n(keys.begin(), (disks + 1) / 2 * 2, std::array{never, never, never, never});
  }

  // No disk that was entered before may have a later time.
  void enter(std::uint32_t disk) {
    const Body& body = world.state().bodies[disk];
    x[disk] = body.position.x;
    y[disk] = body.position.y;
    vx[disk] = body.velocity.x;
    vy[disk] = body.velocity.y;
    since[disk] = body.time;
    radii[disk] = body.radius;
    stamps[disk] = ++stamp;
  }

  [[nodiscard]] bool is_stale(std::uint32_t row, std::uint32_t column) const {
    return stamps[column] > stamps[row];
  }

  const World& world;
  std::uint32_t disks;
  std::vector<Column> times;
  alignas(64) std::array<std::array<double, 4>, capacity> keys;  // the least in each lane of each row
  Column x{}, y{}, vx{}, vy{}, since{}, radii{}, stamps{};
  double stamp = 0;
};

// These are compiled for each instruction set.
struct PairTableKernels {
  using Predict = void (*)(PairTable& table, std::uint32_t disk, double own_time);
  std::array<std::array<Predict, 2>, 2> predict;  // by whether disks fall, and whether they have images
  // Strikes what is stale from a row, and finds its key anew.
  void (*review)(PairTable& table, std::uint32_t disk);
  PairTable::Key (*least)(const PairTable& table);
};

}  // namespace carom
