// The second vector kernel: meeting_time() for several pending pairs. It does the same operations in the
// same order, so it gets the same bits.
// instruction_sets.cpp includes this once for each instruction set, so it has no include guard.

using Doubles = hn::Repartition<double, Floats>;
using Vector = hn::Vec<Doubles>;
inline constexpr std::size_t double_lanes = hn::MaxLanes(Doubles{});

struct Pair {
  Vector x;
  Vector y;
};

// Reads two neighbouring doubles at each lane's address, and sorts them into two vectors.
HWY_INLINE Pair load_pairs(const std::array<const double*, double_lanes>& at, std::size_t offset) {
  const Doubles d;
  const Vector even = gather_blocks(d, [&](std::size_t block) { return at[2 * block] + offset; });
  const Vector odd = gather_blocks(d, [&](std::size_t block) { return at[2 * block + 1] + offset; });
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
}

struct Bodies {
  Pair position;
  Pair velocity;
  Vector time;
  Vector radius;
};

template <int index_shift>
HWY_INLINE Bodies load_bodies(const Body* bodies, const std::uint32_t* names) {
  static_assert(offsetof(Body, velocity) == 16 && offsetof(Body, time) == 32 && offsetof(Body, radius) == 40);
  std::array<const double*, double_lanes> at{};
  for (std::size_t lane = 0; lane < double_lanes; ++lane) {
    at[lane] = reinterpret_cast<const double*>(bodies + (names[lane] >> index_shift));
  }
  const auto [time, radius] = load_pairs(at, 4);
  return {load_pairs(at, 0), load_pairs(at, 2), time, radius};
}

template <bool falling>
HWY_INLINE void fly(Bodies& bodies, Vector until, Vec2 gravity) {
  const Doubles d;
  const Vector flight = until - bodies.time;
  Pair& position = bodies.position;
  Pair& velocity = bodies.velocity;
  if constexpr (falling) {
    const Vector half = hn::Set(d, 0.5) * flight;
    position = {position.x + (velocity.x + hn::Set(d, gravity.x) * half) * flight,
                position.y + (velocity.y + hn::Set(d, gravity.y) * half) * flight};
    velocity = {velocity.x + hn::Set(d, gravity.x) * flight, velocity.y + hn::Set(d, gravity.y) * flight};
  } else {
    position = {position.x + velocity.x * flight, position.y + velocity.y * flight};
  }
}

// Two arrays of 32-bit words as one vector of 64-bit words.
HWY_INLINE auto join(hn::Vec<hn::RebindToUnsigned<Doubles>> high, const std::uint32_t* low) {
  return hn::Or(hn::ShiftLeft<32>(high),
                hn::PromoteTo(hn::RebindToUnsigned<Doubles>{}, hn::LoadU(hn::Rebind<Link, Doubles>{}, low)));
}

template <bool falling>
HWY_INLINE void narrow_phase(Predictor& predictor) {
  const Doubles d;
  const hn::RebindToUnsigned<Doubles> words;
  EventBuffer& buffer = predictor.buffer;
  PendingPairs& pending = buffer.pending;
  const Body* const bodies = predictor.bodies;
  const Vec2* const shifts = predictor.world.shifts().data();
  const Vec2 gravity = predictor.world.gravity();
  const Vector zero = hn::Zero(d);
  const std::size_t count = std::exchange(pending.count, 0);
  // The last vector is filled with disk 0 against itself, which is no collision.
  std::fill_n(&pending.others[count], double_lanes, 0);
  std::fill_n(&pending.disks[count], double_lanes, 0);
  const auto details = hn::Set(words, EventBuffer::join(target(EventType::pair), buffer.stamp));
  std::size_t written = buffer.count;

  for (std::size_t first = 0; first < count; first += double_lanes) {
    const Link* const links = &pending.others[first];
    Bodies one = load_bodies<0>(bodies, &pending.disks[first]);
    Bodies two = load_bodies<image_bits>(bodies, links);
    const Vector start = hn::Max(one.time, two.time);
    fly<falling>(one, start, gravity);
    fly<falling>(two, start, gravity);
    std::array<const double*, double_lanes> images{};
    for (std::size_t lane = 0; lane < double_lanes; ++lane) images[lane] = &shifts[image_of(links[lane])].x;
    const Pair shift = load_pairs(images, 0);
    const Pair r{(two.position.x - one.position.x) + shift.x, (two.position.y - one.position.y) + shift.y};
    const Pair u{two.velocity.x - one.velocity.x, two.velocity.y - one.velocity.y};

    const Vector reach = one.radius + two.radius;
    const Vector reach_squared = reach * reach;
    const Vector parting = r.x * u.x + r.y * u.y;
    const Vector gap = (r.x * r.x + r.y * r.y) - reach_squared;
    const Vector miss = r.x * u.y - r.y * u.x;
    const Vector discriminant = (u.x * u.x + u.y * u.y) * reach_squared - miss * miss;
    const Vector meeting = start + hn::Max(gap, zero) / (hn::Sqrt(hn::Abs(discriminant)) - parting);
    const auto meets = hn::And(
        hn::And(hn::Lt(parting, zero), hn::Or(hn::Gt(discriminant, zero), hn::Le(gap, zero))),
        hn::And(hn::Le(meeting, hn::Set(d, buffer.horizon)), hn::Ge(meeting, hn::Set(d, buffer.start))));

    const std::uint32_t bits = bits_of(d, meets);
    const auto disks = hn::PromoteTo(words, hn::LoadU(hn::Rebind<Link, Doubles>{}, &pending.disks[first]));
    hn::StoreU(pack(d, meeting, bits), d, &buffer.times[written]);
    hn::StoreU(pack(words, join(disks, links), bits), words, &buffer.disks[written]);
    hn::StoreU(details, words, &buffer.details[written]);
    written += hwy::PopCount(bits);
  }
  buffer.count = written;
}
