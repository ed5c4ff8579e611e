// meeting_time() for several pairs at once: the same operations in the same order, so the same bits.
// kernels.cpp includes this once for each instruction set, so it has no include guard.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && HWY_HAVE_FLOAT64

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, Forecast::widest_vector>;
using Words = hn::RebindToUnsigned<Doubles>;
using Vector = hn::Vec<Doubles>;
constexpr std::size_t lanes = hn::MaxLanes(Doubles{});

struct Pair {
  Vector x;
  Vector y;
};

// Reads two neighbouring doubles from each lane's address, and sorts them into two vectors.
template <class D, class Address>
HWY_INLINE Pair load_pairs(D d, Address address) {
  Vector even;
  Vector odd;
  if constexpr (hn::MaxLanes(D{}) == 4) {
    const hn::Half<D> half;
    even = hn::Combine(d, hn::LoadU(half, address(2)), hn::LoadU(half, address(0)));
    odd = hn::Combine(d, hn::LoadU(half, address(3)), hn::LoadU(half, address(1)));
  } else {
    even = hn::LoadU(d, address(0));
    odd = hn::LoadU(d, address(1));
  }
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
}

// For each mask of lanes, the order of 32-bit halves that brings the chosen lanes to the front.
// Highway's own Compress copies its table at every call when built with GCC 12.
alignas(32) constexpr auto packings = [] {
  std::array<std::array<std::int32_t, 2 * lanes>, 1U << lanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t next = 0;
    for (std::size_t half = 0; half < 2 * lanes; ++half) {
      if ((mask >> half / 2 & 1U) != 0) table[mask][next++] = static_cast<std::int32_t>(half);
    }
  }
  return table;
}();

template <class D>
HWY_INLINE hn::Vec<D> pack(D d, hn::Vec<D> values, std::uint8_t mask) {
  const hn::Repartition<std::uint32_t, D> halves;
  return hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(halves, values), hn::SetTableIndices(halves, packings[mask].data())));
}

template <bool falling>
HWY_INLINE void fly(Pair& position, Pair& velocity, Vector flight, Vec2 gravity) {
  const Doubles d;
  if constexpr (falling) {
    const Vector half = hn::Set(d, 0.5) * flight;
    position = {position.x + (velocity.x + hn::Set(d, gravity.x) * half) * flight,
                position.y + (velocity.y + hn::Set(d, gravity.y) * half) * flight};
    velocity = {velocity.x + hn::Set(d, gravity.x) * flight, velocity.y + hn::Set(d, gravity.y) * flight};
  } else {
    position = {position.x + velocity.x * flight, position.y + velocity.y * flight};
  }
}

template <bool falling, bool with_images>
void predict(Forecast& forecast, std::uint32_t disk, const Link* links, std::size_t count) {
  const Doubles d;
  const Words words;
  const Body* const bodies = forecast.bodies;
  const Body& self = bodies[disk];
  const Vector zero = hn::Zero(d);
  std::size_t written = forecast.count;
  auto soon = hn::Lt(zero, zero);

  for (const Link* const end = links + count; links < end; links += lanes) {
    std::array<const Body*, lanes> others{};
    for (std::size_t lane = 0; lane < lanes; ++lane) others[lane] = bodies + index_of(links[lane]);
    Pair position = load_pairs(d, [&](int lane) { return &others[lane]->position.x; });
    Pair velocity = load_pairs(d, [&](int lane) { return &others[lane]->velocity.x; });
    const auto [time, radius] = load_pairs(d, [&](int lane) { return &others[lane]->time; });

    const Vector start = hn::Max(time, hn::Set(d, self.time));
    Pair own_position{hn::Set(d, self.position.x), hn::Set(d, self.position.y)};
    Pair own_velocity{hn::Set(d, self.velocity.x), hn::Set(d, self.velocity.y)};
    fly<falling>(position, velocity, start - time, forecast.gravity);
    fly<falling>(own_position, own_velocity, start - hn::Set(d, self.time), forecast.gravity);
    Pair r{position.x - own_position.x, position.y - own_position.y};
    if constexpr (with_images) {
      const Pair shift = load_pairs(d, [&](int lane) { return &forecast.shifts[image_of(links[lane])].x; });
      r = {r.x + shift.x, r.y + shift.y};
    }
    const Pair u{velocity.x - own_velocity.x, velocity.y - own_velocity.y};

    const Vector reach = radius + hn::Set(d, self.radius);
    const Vector reach_squared = reach * reach;
    const Vector parting = r.x * u.x + r.y * u.y;
    const Vector gap = (r.x * r.x + r.y * r.y) - reach_squared;
    const Vector miss = r.x * u.y - r.y * u.x;
    const Vector discriminant = (u.x * u.x + u.y * u.y) * reach_squared - miss * miss;
    const Vector meeting = start + hn::Max(gap, zero) / (hn::Sqrt(hn::Abs(discriminant)) - parting);
    const auto meets = hn::And(hn::And(hn::Lt(parting, zero), hn::Or(hn::Gt(discriminant, zero), hn::Le(gap, zero))),
                               hn::Le(meeting, hn::Set(d, forecast.horizon)));

    soon = hn::Or(soon, hn::And(meets, hn::Le(meeting, hn::Set(d, forecast.soon))));
    const auto names = hn::Or(hn::PromoteTo(words, hn::LoadU(hn::Rebind<Link, Doubles>{}, links)),
                              hn::Set(words, Forecast::join(disk, 0)));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, meets, bits.data());
    hn::StoreU(pack(d, meeting, bits[0]), d, &forecast.times[written]);
    hn::StoreU(pack(words, names, bits[0]), words, &forecast.disks[written]);
    hn::StoreU(hn::Set(words, Forecast::join(target(Kind::pair), forecast.stamp)), words, &forecast.details[written]);
    written += hn::CountTrue(d, meets);
  }
  forecast.count = written;
  forecast.has_soon |= !hn::AllFalse(d, soon);
}

inline Kernels vector_kernels(bool falling) {
  if (falling) return {predict<true, false>, predict<true, true>};
  return {predict<false, false>, predict<false, true>};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
