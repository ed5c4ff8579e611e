// The stages of a wave that are exact: when pairs meet, and their collisions. They do the operations of
// meeting_time() and collide() in the same order, so they get the same bits. This is included once for each
// instruction set, so it has no include guard.

// Gives each pair its time and its bucket, and lists those that meet in the round, and the suspects.
//
// A pair is a suspect if it touches as the later flight begins. It is one too if that flight is the other's,
// and they are then so near that the other's earlier flights may have met the query. In the `unseen` time
// until then they can have parted at twice the top speed at most.
template <bool falling>
[[gnu::noinline, gnu::flatten]] void time_pairs(const World& world, const Rows& rows, PairSearch& search) {
  PairSearch::Pairs& pairs = search.pairs;
  const RoundFrame& frame = rows.frame;
  const Body* const bodies = &world.body(0);
  const Vec2 gravity = world.gravity();
  const std::size_t count = pairs.count;
  const bool fetches = rows.are_out_of_cache && !search.is_of_all;
  std::uint32_t* const meeting = pairs.meeting.data();
  std::uint32_t* const ones = pairs.disks.data();
  std::uint32_t* const twos = pairs.other_disks.data();
  {
    const std::uint32_t *queries = pairs.queries.data(), *others = pairs.others.data();
    const std::uint32_t* disks = search.queries.disks.data();
    const Slot* slots = rows.slots.data();
    for (std::size_t place = 0; place < count && fetches; ++place) prefetch_far(slots + others[place]);
    for (std::size_t place = 0; place < count; ++place) {
      ones[place] = disks[queries[place]];
      twos[place] = slots[others[place]].disk;
    }
  }
  // The last vector is filled with disk 0 against itself, which is no collision.
  std::fill_n(ones + count, double_lanes, 0);
  std::fill_n(twos + count, double_lanes, 0);
  const Doubles now = every(search.now);
  const Doubles end = every(search.end);
  const Doubles touching = every(frame.touching_gap);
  const Doubles sweep = every(2 * frame.top_speed / (frame.per_tick * frame.span));
  const std::array halves{frame.axes[0].half_period, frame.axes[1].half_period};
  // At the start of a round nothing can have been missed, and many pairs have just parted.
  const std::uint32_t if_parting = search.is_of_all ? 0 : ~0U;
  const Doubles origin = every(frame.origin);
  const Doubles buckets_per_time = every(search.buckets_per_time);
  std::uint32_t* const buckets = pairs.buckets.data();
  double* const times = pairs.times.data();
  std::size_t meetings = 0;

  // As one loop this would be so long a chain that the processor could not overlap its turns.
  struct Approach {
    Two r, u;
    Doubles start, reach, unseen;
    Doubles gap, closing, discriminant;
  };
  std::array<Approach, 64 / double_lanes> approaches;
  // The bodies of the next batch are fetched while this one is worked on.
  const auto fetch = [&](std::size_t first, std::size_t number) {
    for (std::size_t place = first; place < std::min(first + number, count); ++place)
      prefetch_far(bodies + twos[place]);
  };
  constexpr std::size_t batch_size = 64;
  if (rows.are_out_of_cache) fetch(0, batch_size);
  for (std::size_t batch = 0; batch < count; batch += batch_size) {
    const auto for_each_vector = [&](auto visit) {
      const std::size_t last = std::min(count, batch + batch_size);
      Approach* approach = approaches.data();
      for (std::size_t first = batch; first < last; first += double_lanes) visit(first, *approach++);
    };
    for_each_vector([&](std::size_t first, Approach& pair) {
      if (rows.are_out_of_cache) fetch(first + batch_size, double_lanes);
      FlightLanes one = FlightLanes::gather([&](std::size_t lane) { return bodies + ones[first + lane]; });
      FlightLanes two = FlightLanes::gather([&](std::size_t lane) { return bodies + twos[first + lane]; });
      pair.start = larger(one.time, two.time);
      pair.unseen = pair.start - larger(one.time, now);
      one.fly_to<falling>(pair.start, gravity);
      two.fly_to<falling>(pair.start, gravity);
      pair.r = two.position - one.position;
      pair.u = two.velocity - one.velocity;
      pair.reach = one.radius + two.radius;
    });
    for_each_vector([&](std::size_t first, Approach& pair) {
      const Two u = pair.u;
      const Two present = pair.r + u * larger(now - pair.start, Doubles{});
      const Two r =
          pair.r + Two{shift_to_nearest(present.x, halves[0]), shift_to_nearest(present.y, halves[1])};
      const Doubles squared_distance = dot(r, r);
      const Doubles miss = r.x * u.y - r.y * u.x;
      pair.closing = -dot(r, u);
      pair.gap = squared_distance - pair.reach * pair.reach;
      pair.discriminant = dot(u, u) * (pair.reach * pair.reach) - miss * miss;
      const Doubles near = pair.reach + touching + sweep * larger(pair.unseen, Doubles{});
      const std::uint32_t bits =
          less(squared_distance, near * near) & (less(Doubles{}, pair.closing) | if_parting);
      if (bits != 0) [[unlikely]]
        list_lanes(bits & lanes_before(count, first), first, search.suspects);
    });
    for_each_vector([&](std::size_t first, const Approach& pair) {
      const Doubles divisor = root(magnitude(pair.discriminant)) + pair.closing;
      const Doubles time = pair.start + larger(pair.gap, Doubles{}) / divisor;
      const Doubles least = smaller(pair.closing, pair.gap > 0 ? pair.discriminant : pair.closing);
      store(times + first, least > 0 ? time : every(never));
    });
    for_each_vector([&](std::size_t first, const Approach& /*pair*/) {
      const Doubles time = load(times + first);
      const std::uint32_t bits = ~(less(time, now) | less(end, time)) & ((1U << double_lanes) - 1);
      store(buckets + first, (smaller(larger(time, now), end) - origin) * buckets_per_time);
      hn::StoreU(pack(Links{}, counting_from(first), bits), Links{}, meeting + meetings);
      meetings += hwy::PopCount(bits);
    });
  }
  pairs.meetings = meetings;
}

// The image of the second disk, as the first and as the second sees it.
HWY_INLINE std::array<Longs, 2> images_of(Two shift) {
  const auto along = [](Doubles one, int axis) {
    return one > 0 ? Longs{} + image_along(axis, 1) : (one < 0 ? Longs{} + image_along(axis, -1) : Longs{});
  };
  const Longs image = along(shift.x, 0) | along(shift.y, 1);
  return {image, (image & 0b0101U) << 1U | (image & 0b1010U) >> 1U};
}

// A collision is odd if collide_now() would leave it to the general rules: it may be a sign of a jam, which
// includes any at the instant of a disk's last event, or the disks do not close.
template <bool falling>
[[gnu::flatten]] void collide(World& world, const RoundFrame& frame, History::Steps& steps, std::size_t first,
                              std::vector<std::uint32_t>& odd) {
  static_assert(offsetof(Body, partner) == offsetof(Body, mass) + 8 &&
                offsetof(Body, events) == offsetof(Body, mass) + 12);
  Body* const bodies = &world.body_to_write(0);
  const Vec2 gravity = world.gravity();
  const double restitution = world.scene().restitution;
  const Doubles jam_gap = every(2 * world.shortcuts().longest_jam_gap);
  const std::array halves{frame.axes[0].half_period, frame.axes[1].half_period};
  const std::size_t count = steps.count;
  const std::array<std::uint32_t*, 2> disks{steps.disks.data(), steps.others.data()};
  std::array<Body, 2>* const before = steps.before.data();
  double* const times = steps.times.data();
  double* const lower_distances = steps.lower_distances.data();
  double* const higher_distances = steps.higher_distances.data();
  double* const virials = steps.virials.data();
  // The last vector is filled with the last collision over again.
  for (std::size_t place = count; place < count + double_lanes; ++place) {
    for (std::uint32_t* side : disks) side[place] = side[count - 1];
    times[place] = times[count - 1];
  }
  for (std::size_t place = first; place < count + double_lanes; ++place) {
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t word = 0; word < sizeof(Body) / 4; word += float_lanes) {
        hn::Store(hn::Load(Floats{}, reinterpret_cast<const float*>(bodies + disks[side][place]) + word),
                  Floats{}, reinterpret_cast<float*>(&before[place][side]) + word);
      }
    }
  }

  for (; first < count; first += double_lanes) {
    const auto old_one = [&](std::size_t lane) { return &before[first + lane][0]; };
    const auto old_two = [&](std::size_t lane) { return &before[first + lane][1]; };
    FlightLanes one = FlightLanes::gather(old_one);
    FlightLanes two = FlightLanes::gather(old_two);
    const auto [m1, rest_of_one] = gather_two<offsetof(Body, mass)>(old_one);
    const auto [m2, rest_of_two] = gather_two<offsetof(Body, mass)>(old_two);
    const Doubles time = load(times + first);
    const Doubles first_flight = one.fly_to<falling>(time, gravity);
    const Doubles second_flight = two.fly_to<falling>(time, gravity);
    Two p = two.position - one.position;
    const Two shift{shift_to_nearest(p.x, halves[0]), shift_to_nearest(p.y, halves[1])};
    p = p + shift;

    const Two u = two.velocity - one.velocity;
    const Doubles approach = -dot(u, p);
    const Two q = p * (magnitude(p.x) + magnitude(p.y));
    const Doubles divisor = dot(p, q);
    const Doubles kick = (1 + restitution) * dot(u, q) / (m1 * divisor + m2 * divisor);

    const Longs disk = load_longs(disks[0] + first);
    const Longs other = load_longs(disks[1] + first);
    if constexpr (!falling) {
      store(lower_distances + first, root(dot(one.velocity, one.velocity)) * first_flight);
      store(higher_distances + first, root(dot(two.velocity, two.velocity)) * second_flight);
    }
    const Doubles reduced_mass = m1 * m2 / (m1 + m2);
    if (restitution == 1) {
      store(virials + first, 2 * approach * reduced_mass);
    } else {  // as in bounce_disks(), and with the closing speed that resolve_collision() tells the rules
      const Doubles distance = root(dot(p, p));
      const Doubles closing = approach / distance;
      const Doubles opening = restitution * closing;
      store(virials + first, reduced_mass * (closing + opening) * distance);
      store(&steps.losses[first], 0.5 * reduced_mass * (closing * closing - opening * opening));
      store(&steps.closings[first], -dot(u, {p.x / distance, p.y / distance}));
    }

    const auto [image, image_back] = images_of(shift);
    const Longs link = other << image_bits | image;
    const Longs link_back = disk << image_bits | image_back;
    const Doubles least = smaller(
        approach * smaller(first_flight, second_flight) - jam_gap * (one.radius + two.radius), divisor);
    const std::uint32_t bits = ~less(Doubles{}, least) & ((1U << double_lanes) - 1);
    if (bits != 0) [[unlikely]]
      list_lanes(bits & lanes_before(count, first), first, odd);

    // The last word of a Body is its partner, and above that its count of events.
    const auto write = [&](const std::uint32_t* names, const FlightLanes& flight, Two velocity, Doubles mass,
                           Doubles rest, Longs partner) {
      std::array<Body*, double_lanes> to{};
      for (std::size_t lane = 0; lane < double_lanes; ++lane) to[lane] = bodies + names[first + lane];
      const auto at = [&](std::size_t lane) { return to[lane]; };
      scatter_two<offsetof(Body, position)>(flight.position, at);
      scatter_two<offsetof(Body, velocity)>(velocity, at);
      scatter_two<offsetof(Body, time)>({time, flight.radius}, at);
      scatter_two<offsetof(Body, mass)>(
          {mass, reinterpret_cast<Doubles>(((reinterpret_cast<Longs>(rest) >> 32U) + 1) << 32U | partner)},
          at);
    };
    write(disks[0], one, one.velocity + p * (kick * m2), m1, rest_of_one, link);
    write(disks[1], two, two.velocity - p * (kick * m1), m2, rest_of_two, link_back);
  }
}
