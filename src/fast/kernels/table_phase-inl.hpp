// The narrow phase for disks on a table.
//
// Friction slows each disk along a line of its own, so the exact time of a contact is the root of a quartic.
// That is dear, and most predictions are stale before they come due. So the kernel works out only a time
// before which the two cannot touch, and files a reminder for it (Predictor::add_reminder). The quartic is
// solved if the reminder's turn comes while both disks are still on the same flights.
//
// It is included once for each instruction set, after pair_table-inl.hpp, so it has no include guard.

namespace sliding {

using table::all;
using table::Lanes;
using table::lesser;
using table::Words;

inline Lanes magnitude(Lanes values) {
  return reinterpret_cast<Lanes>(reinterpret_cast<Words>(values) & ~reinterpret_cast<Words>(-Lanes{}));
}

inline Lanes square_root(Lanes values) {
  for (std::size_t lane = 0; lane < table_lanes; ++lane) values[lane] = std::sqrt(values[lane]);
  return values;
}

// A vector of the plane in each lane.
struct Vectors {
  Lanes x;
  Lanes y;

  Vectors operator+(const Vectors& other) const { return {x + other.x, y + other.y}; }
  Vectors operator-(const Vectors& other) const { return {x - other.x, y - other.y}; }
  Vectors operator*(Lanes factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] Lanes dot(const Vectors& other) const { return x * other.x + y * other.y; }
  [[nodiscard]] Lanes cross(const Vectors& other) const { return x * other.y - y * other.x; }
  [[nodiscard]] Lanes taxicab_length() const { return magnitude(x) + magnitude(y); }
};

// Reads two neighbouring doubles for each lane, from the address that `address_of` gives.
template <class AddressOf>
Vectors gather(AddressOf address_of) {
  const auto load = [&](std::size_t lane) { return load_double2(address_of(lane)); };
  if constexpr (table_lanes == 4) {
    const auto even = __builtin_shufflevector(load(0), load(2), 0, 1, 2, 3);
    const auto odd = __builtin_shufflevector(load(1), load(3), 0, 1, 2, 3);
    return {__builtin_shufflevector(even, odd, 0, 4, 2, 6), __builtin_shufflevector(even, odd, 1, 5, 3, 7)};
  } else {
    return {firsts(load(0), load(1)), seconds(load(0), load(1))};
  }
}

// In each lane, a disk as it is now.
struct Disks {
  Vectors position;
  Vectors velocity;
  Vectors acceleration;
  Lanes radius;
  Lanes end;  // of its flight
};

template <int index_shift>
Disks disks_now(const Predictor& predictor, const std::uint32_t* names) {
  static_assert(offsetof(Body, radius) == offsetof(Body, time) + sizeof(double));
  const State& state = predictor.world.state();
  const auto index = [&](std::size_t lane) { return names[lane] >> index_shift; };
  const Body* const bodies = predictor.bodies;
  const Vectors position = gather([&](std::size_t lane) { return &bodies[index(lane)].position; });
  const Vectors velocity = gather([&](std::size_t lane) { return &bodies[index(lane)].velocity; });
  const auto [start, radius] = gather([&](std::size_t lane) { return &bodies[index(lane)].time; });
  const Vectors pull = gather([&](std::size_t lane) { return &state.column<Acceleration>()[index(lane)]; });
  Lanes end{};
  for (std::size_t lane = 0; lane < table_lanes; ++lane)
    end[lane] = state.column<FlightTimer>()[index(lane)].value;
  const Lanes flight = predictor.now - start;
  return {position + (velocity + pull * (0.5 * flight)) * flight, velocity + pull * flight, pull, radius,
          end};
}

// In each lane, the path r + u t + a t² / 2 of one disk as another sees it, for t from 0 to T.
struct RelativePaths {
  Vectors r;
  Vectors u;
  Vectors a;
  Lanes duration;

  // The path stays within |a| T² / 8 of its chord. So it cannot come within `reach` before the chord has come
  // within that much more, which is the quadratic of time_to_contact().
  [[nodiscard]] Lanes least_delay(Lanes reach) const {
    const Vectors chord = u + a * (0.5 * duration);
    const Lanes wider = reach + a.taxicab_length() * duration * duration * 0.125;
    const Lanes gap = r.dot(r) - wider * wider;
    const Lanes parting = r.dot(chord);
    const Lanes miss = r.cross(chord);
    const Lanes discriminant = chord.dot(chord) * (wider * wider) - miss * miss;
    const Lanes delay = gap / (square_root(magnitude(discriminant)) - parting);
    const Words misses = (parting >= 0) | (discriminant < 0) | (delay > duration);
    return gap > 0 ? (misses ? all(never) : delay) : Lanes{};
  }

  // Half the slope of the squared distance is r·u + (u·u + r·a) t + 3/2 (u·a) t² + (a·a) t³ / 2. This is a
  // lower bound of it. Two disks that have just collided still touch, and only this can rule them out.
  [[nodiscard]] Lanes least_slope() const {
    const Lanes growth = u.dot(u) + r.dot(a) + 1.5 * lesser(u.dot(a), Lanes{}) * duration;
    return r.dot(u) + lesser(growth, Lanes{}) * duration;
  }
};

// For each pair, a time before which it cannot touch, or `never` if it cannot until the round or one of the
// two flights ends.
//
// The exact test rounds by a share of the coordinates, and of each speed times the time on the clock. Its
// bisection may also stop short, by a far smaller share of the flight. `margin` is well above all that.
inline Lanes earliest_contacts(const Predictor& predictor, const std::uint32_t* disks, const Link* links) {
  const World& world = predictor.world;
  const Disks one = disks_now<0>(predictor, disks);
  const Disks two = disks_now<image_bits>(predictor, links);
  const Vectors shift = gather([&](std::size_t lane) { return &world.shifts()[image_of(links[lane])]; });
  const Lanes end = lesser(one.end, two.end);
  const Lanes until = lesser(end, all(predictor.buffer.horizon));
  const RelativePaths paths{two.position - one.position + shift, two.velocity - one.velocity,
                            two.acceleration - one.acceleration, until - predictor.now};

  const Lanes reach = one.radius + two.radius;
  const Lanes speeds = one.velocity.taxicab_length() + two.velocity.taxicab_length() +
                       (one.acceleration.taxicab_length() + two.acceleration.taxicab_length()) * until;
  const Lanes clock = until + (end < never ? tolerance::unfinished_bisection * end : Lanes{});
  const Lanes margin = tolerance::traced_flight_margin *
                       (one.position.taxicab_length() + world.state().scales.extent + reach + speeds * clock);
  const Lanes delay = paths.least_slope() > margin * speeds ? all(never) : paths.least_delay(reach + margin);
  // A delay that has overflowed is no number, and becomes 0.
  return predictor.now + (delay > 0 ? delay : Lanes{});
}

[[gnu::flatten]] inline void flush(Predictor& predictor) {
  PendingPairs& pending = predictor.buffer.pending;
  const std::size_t count = std::exchange(pending.count, 0);
  std::fill_n(&pending.others[count], table_lanes, 0);
  std::fill_n(&pending.disks[count], table_lanes, 0);
  for (std::size_t first = 0; first < count; first += table_lanes) {
    const Lanes times = earliest_contacts(predictor, &pending.disks[first], &pending.others[first]);
    for (std::size_t lane = 0; lane < table_lanes; ++lane) {
      const std::uint32_t disk = pending.disks[first + lane];
      const Link other = pending.others[first + lane];
      predictor.add_reminder(index_of(other) == disk ? never : times[lane], disk, other);
    }
  }
  predictor.calendar.absorb();
}

// The broad phase leaves out the disk's last partner, but on a table the two can meet again.
template <class Kernels>
[[gnu::flatten]] void test_pairs(Predictor& predictor, const PairQuery& query) {
  if constexpr (Kernels::uses_proxies) {
    if (query.parted != no_link && query.parted != predictor.already_tested) {
      std::array<std::uint32_t, table_lanes> disks;
      std::array<Link, table_lanes> links;
      disks.fill(query.disk);
      links.fill(query.parted);
      predictor.add_reminder(earliest_contacts(predictor, disks.data(), links.data())[0], query.disk,
                             query.parted);
    }
    const PendingPairs& pending = predictor.buffer.pending;
    const std::size_t known = pending.count;
    Kernels::test_pairs(predictor, query);
    // As many as usually pass. To count them would cost more than a few needless fetches.
    for (const Link link : std::span<const Link, 3>(&pending.others[known], 3)) {
      prefetch(&predictor.bodies[index_of(link)]);
      prefetch(&predictor.world.state().column<Acceleration>()[index_of(link)]);
      prefetch(&predictor.world.state().column<FlightTimer>()[index_of(link)]);
    }
  } else {
    PendingPairs& pending = predictor.buffer.pending;
    std::copy_n(query.links, query.count, &pending.others[pending.count]);
    std::fill_n(&pending.disks[pending.count], query.count, query.disk);
    pending.count += query.count;
    predictor.buffer.has_soon = 1;
  }
}

}  // namespace sliding
