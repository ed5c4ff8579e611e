// The kernels of a PairTable, in the compiler's own vectors of `table_lanes` doubles: Highway has none for
// WebAssembly. It is included once for each instruction set, so it has no include guard.

namespace table {

using Key = PairTable::Key;
using Lanes [[gnu::vector_size(table_lanes * sizeof(double)), gnu::may_alias]] = double;
using Words = decltype(Lanes{} < Lanes{});

inline Lanes& at(PairTable::Column& column, std::size_t first) {
  return reinterpret_cast<Lanes&>(column[first]);
}
inline Lanes at(const PairTable::Column& column, std::size_t first) {
  return reinterpret_cast<const Lanes&>(column[first]);
}
inline Lanes all(double value) { return value - Lanes{}; }
inline Lanes lesser(Lanes one, Lanes two) { return one < two ? one : two; }

inline Words lane_numbers() {
  Words numbers{};
  for (std::size_t lane = 0; lane < table_lanes; ++lane) numbers[lane] = static_cast<std::int64_t>(lane);
  return numbers;
}

// Returns the least of the lanes, in every lane.
template <class Vector>
Vector least_lane(Vector values) {
  if constexpr (table_lanes == 4) {
    values = lesser(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return lesser(values, __builtin_shufflevector(values, values, 1, 0, 3, 2));
  } else {
    return lesser(values, __builtin_shufflevector(values, values, 1, 0));
  }
}

inline Lanes keys_of(Lanes times, Words places) {
  return reinterpret_cast<Lanes>((reinterpret_cast<Words>(lesser(times, all(Key::latest))) & Key::time_mask) |
                                 places);
}

inline Lanes& keys_of_row(PairTable& table, std::size_t disk) {
  return reinterpret_cast<Lanes&>(table.keys[disk]);
}
inline Lanes keys_of_row(const PairTable& table, std::size_t disk) {
  return reinterpret_cast<const Lanes&>(table.keys[disk]);
}

// Fills a disk's row by the operations of meeting_time(), but with no branch. No other disk has had a later
// event than this one, so each pair's time counts from this disk's last event.
template <bool falling, bool has_images>
void predict_row(PairTable& table, std::uint32_t disk, double own_time) {
  const World& world = table.world;
  const Body& body = world.state().bodies[disk];
  const Lanes own_x = all(body.position.x);
  const Lanes own_y = all(body.position.y);
  const Lanes own_vx = all(body.velocity.x);
  const Lanes own_vy = all(body.velocity.y);
  const Lanes now = all(body.time);
  const Lanes radius = all(body.radius);
  const Vec2 gravity = world.gravity();
  const std::size_t disks = table.disks;
  PairTable::Column& row = table.times[disk];
  Lanes keys = all(never);
  Words places = lane_numbers() + Key::place(disk, 0);
  for (std::size_t first = 0; first < disks; first += table_lanes, places += std::int64_t{table_lanes}) {
    const Lanes flight = now - at(table.since, first);
    const auto way = [&](Lanes velocity, double pull) {
      return (falling ? velocity + pull * (0.5 * flight) : velocity) * flight;
    };
    const Lanes vx = at(table.vx, first);
    const Lanes vy = at(table.vy, first);
    const Lanes across = (at(table.x, first) + way(vx, gravity.x)) - own_x;
    const Lanes along = (at(table.y, first) + way(vy, gravity.y)) - own_y;
    const Lanes ux = (falling ? vx + gravity.x * flight : vx) - own_vx;
    const Lanes uy = (falling ? vy + gravity.y * flight : vy) - own_vy;
    const Lanes reach = radius + at(table.radii, first);
    Lanes times = all(never);
    for (std::size_t image = 0; image < (has_images ? world.images().size() : 1); ++image) {
      const Lanes x = has_images ? across + world.shifts()[world.images()[image]].x : across;
      const Lanes y = has_images ? along + world.shifts()[world.images()[image]].y : along;
      const Lanes parting = x * ux + y * uy;
      const Lanes gap = (x * x + y * y) - reach * reach;
      const Lanes miss = x * uy - y * ux;
      const Lanes discriminant = (ux * ux + uy * uy) * (reach * reach) - miss * miss;
      Lanes root = discriminant > 0 ? discriminant : Lanes{};
      for (std::size_t lane = 0; lane < table_lanes; ++lane) root[lane] = std::sqrt(root[lane]);
      const Lanes time = now + (gap > 0 ? gap : Lanes{}) / (root - parting);
      const Words meets = (parting < 0) & ((discriminant > 0) | (gap <= 0));
      times = meets ? (has_images ? lesser(time, times) : time) : times;
    }
    at(row, first) = times = places == Key::place(disk, disk) ? all(own_time) : times;
    keys = lesser(keys, keys_of(times, places));
  }
  keys_of_row(table, disk) = keys;
}

inline void review(PairTable& table, std::uint32_t disk) {
  PairTable::Column& row = table.times[disk];
  const double stamp = table.stamps[disk];
  const std::size_t disks = table.disks;
  Lanes keys = all(never);
  Words places = lane_numbers() + Key::place(disk, 0);
  for (std::size_t first = 0; first < disks; first += table_lanes, places += std::int64_t{table_lanes}) {
    Lanes& times = at(row, first);
    times = at(table.stamps, first) > stamp ? all(never) : times;
    keys = lesser(keys, keys_of(times, places));
  }
  keys_of_row(table, disk) = keys;
}

inline Key least(const PairTable& table) {
  Lanes keys = all(never);
  Lanes more_keys = keys;
  for (std::size_t disk = 0; disk < table.disks; disk += 2) {
    keys = lesser(keys, keys_of_row(table, disk));
    more_keys = lesser(more_keys, keys_of_row(table, disk + 1));
  }
  const auto bits = reinterpret_cast<Words>(least_lane(lesser(keys, more_keys)));
  Key key{bits[0], false};
  // The last bits of a key may put it past its time, by less than the factor.
  const Lanes bound =
      all(std::max(key.to(), table.world.ties().watch_until(key.to()) * (1 + tolerance::pair_key_rounding)));
  const PairTable::Column& row = table.times[key.row()];
  Words as_early{};
  for (std::size_t disk = 0; disk < table.disks; disk += 2)
    as_early -= (keys_of_row(table, disk) <= bound) + (keys_of_row(table, disk + 1) <= bound);
  for (std::size_t first = 0; first < table.disks; first += table_lanes) as_early -= at(row, first) <= bound;
  std::int64_t count = 0;
  for (std::size_t lane = 0; lane < table_lanes; ++lane) count += as_early[lane];
  key.is_contested = count > 2;
  return key;
}

inline constexpr PairTableKernels kernels{{{{predict_row<false, false>, predict_row<false, true>},
                                            {predict_row<true, false>, predict_row<true, true>}}},
                                          review,
                                          least};

}  // namespace table
