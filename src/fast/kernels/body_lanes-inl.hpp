// Bodies in vector lanes, for the wave engine. This is included once for each instruction set, so it has no
// include guard.
//
// Doubles are the compiler's own vectors, since Highway 1.0 has none for WebAssembly. Each lane rounds as a
// double alone would.

inline constexpr std::size_t double_lanes = float_lanes / 2;
using Doubles [[gnu::vector_size(8 * double_lanes)]] = double;
using Longs [[gnu::vector_size(8 * double_lanes)]] = std::uint64_t;

HWY_INLINE Doubles as_doubles(hn::Vec<Blocks> values) { return reinterpret_cast<Doubles>(values.raw); }
HWY_INLINE hn::Vec<Blocks> as_blocks(Doubles values) {
  return hn::Vec<Blocks>{reinterpret_cast<decltype(hn::Vec<Blocks>::raw)>(values)};
}

// less() has a bit for each lane.
#if HWY_TARGET == HWY_WASM
HWY_INLINE Doubles root(Doubles values) { return __builtin_wasm_sqrt_f64x2(values); }
HWY_INLINE std::uint32_t less(Doubles one, Doubles two) {
  return wasm_i64x2_bitmask(reinterpret_cast<v128_t>(one < two));
}
HWY_INLINE Doubles larger(Doubles one, Doubles two) { return __builtin_wasm_pmax_f64x2(one, two); }
#else
HWY_INLINE Doubles larger(Doubles one, Doubles two) {
  return as_doubles(hn::Max(as_blocks(one), as_blocks(two)));
}
HWY_INLINE Doubles root(Doubles values) { return as_doubles(hn::Sqrt(as_blocks(values))); }
HWY_INLINE std::uint32_t less(Doubles one, Doubles two) {
  return bits_of(Blocks{}, as_blocks(one) < as_blocks(two));
}
#endif
HWY_INLINE Doubles every(double value) { return value - Doubles{}; }
HWY_INLINE Doubles smaller(Doubles one, Doubles two) { return one < two ? one : two; }
HWY_INLINE Doubles magnitude(Doubles values) {
  return reinterpret_cast<Doubles>(reinterpret_cast<Longs>(values) << 1U >> 1U);
}

HWY_INLINE Doubles load(const double* from) {
  Doubles values;
  std::memcpy(&values, from, sizeof values);
  return values;
}
HWY_INLINE void store(double* to, Doubles values) { std::memcpy(to, &values, sizeof values); }
HWY_INLINE void store(float* to, Doubles values) {
  using Narrow [[gnu::vector_size(4 * double_lanes)]] = float;
  const Narrow narrow = __builtin_convertvector(values, Narrow);
  std::memcpy(to, &narrow, sizeof narrow);
}
// Rounded towards 0.
HWY_INLINE void store(std::uint32_t* to, Doubles values) {
  using Narrow [[gnu::vector_size(4 * double_lanes)]] = std::int32_t;
  const Narrow narrow = __builtin_convertvector(values, Narrow);
  std::memcpy(to, &narrow, sizeof narrow);
}
HWY_INLINE Longs load_longs(const std::uint32_t* from) {
  const hn::Repartition<std::uint64_t, Floats> longs;
  return reinterpret_cast<Longs>(hn::PromoteTo(longs, hn::LoadU(hn::Half<Links>{}, from)).raw);
}

// Two doubles that lie side by side in a Body.
struct Two {
  Doubles x, y;
};
HWY_INLINE Two operator+(Two one, Two two) { return {one.x + two.x, one.y + two.y}; }
HWY_INLINE Two operator-(Two one, Two two) { return {one.x - two.x, one.y - two.y}; }
HWY_INLINE Two operator*(Two vector, Doubles factor) { return {vector.x * factor, vector.y * factor}; }
HWY_INLINE Doubles dot(Two one, Two two) { return one.x * two.x + one.y * two.y; }
HWY_INLINE Two every(Vec2 vector) { return {every(vector.x), every(vector.y)}; }

// at(lane) is the address of a Body.
template <std::size_t offset, class At>
HWY_INLINE Two gather_two(At at) {
  const Blocks d;
  const auto field = [&](std::size_t lane) { return reinterpret_cast<const char*>(at(lane)) + offset; };
  const auto even = gather_blocks(d, [&](std::size_t block) { return field(2 * block); });
  const auto odd = gather_blocks(d, [&](std::size_t block) { return field(2 * block + 1); });
  return {as_doubles(hn::InterleaveLower(d, even, odd)), as_doubles(hn::InterleaveUpper(d, even, odd))};
}
template <std::size_t offset, class At>
HWY_INLINE void scatter_two(Two values, At at) {
  const Blocks d;
  const auto field = [&](std::size_t lane) { return reinterpret_cast<char*>(at(lane)) + offset; };
  scatter_blocks(d, hn::InterleaveLower(d, as_blocks(values.x), as_blocks(values.y)),
                 [&](std::size_t block) { return field(2 * block); });
  scatter_blocks(d, hn::InterleaveUpper(d, as_blocks(values.x), as_blocks(values.y)),
                 [&](std::size_t block) { return field(2 * block + 1); });
}

struct FlightLanes {
  Two position, velocity;
  Doubles time, radius;

  template <class At>
  HWY_INLINE static FlightLanes gather(At at) {
    static_assert(offsetof(Body, radius) == offsetof(Body, time) + sizeof(double));
    const Two rest = gather_two<offsetof(Body, time)>(at);
    return {gather_two<offsetof(Body, position)>(at), gather_two<offsetof(Body, velocity)>(at), rest.x,
            rest.y};
  }

  // As motion_at(). Returns how long it has flown.
  template <bool falling>
  HWY_INLINE Doubles fly_to(Doubles until, Vec2 gravity) {
    const Doubles flight = until - time;
    if constexpr (falling) {
      position = position + (velocity + every(gravity) * (0.5 * flight)) * flight;
      velocity = velocity + every(gravity) * flight;
    } else {
      position = position + velocity * flight;
    }
    time = until;
    return flight;
  }
};

// What to add to an offset along an axis to get that of the nearest periodic image.
HWY_INLINE Doubles shift_to_nearest(Doubles offset, double half_period) {
  const Doubles half = every(half_period);
  return offset < -half ? half + half : (offset > half ? -(half + half) : Doubles{});
}
