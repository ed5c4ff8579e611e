// The stages of a wave that turn flights into proxies. This is included once for each instruction set, so it
// has no include guard.

using Reals = hn::Vec<Floats>;
using Words = hn::Vec<Links>;
using Integers = hn::RebindToSigned<Floats>;
using Shorts = hn::Repartition<std::int16_t, Floats>;

HWY_INLINE Reals all(float value) { return hn::Set(Floats{}, value); }
HWY_INLINE Words all_words(std::uint32_t value) { return hn::Set(Links{}, value); }
HWY_INLINE Reals load(const float* from) { return hn::LoadU(Floats{}, from); }
HWY_INLINE Words load(const std::uint32_t* from) { return hn::LoadU(Links{}, from); }
HWY_INLINE void store(float* to, Reals values) { hn::StoreU(values, Floats{}, to); }
HWY_INLINE void store(std::uint32_t* to, Words values) { hn::StoreU(values, Links{}, to); }
HWY_INLINE Words counting_from(std::size_t first) { return hn::Iota(Links{}, 0) + all_words(first); }
HWY_INLINE Words rounded(Reals values) { return hn::BitCast(Links{}, hn::NearestInt(values)); }
HWY_INLINE Words truncated(Reals values) { return hn::BitCast(Links{}, hn::ConvertTo(Integers{}, values)); }
HWY_INLINE hn::Vec<Shorts> shorts(Words values) { return hn::BitCast(Shorts{}, values); }
// Two numbers modulo 2^16 in a word.
HWY_INLINE Words joined(Words low, Words high) { return (low & all_words(0xffff)) | hn::ShiftLeft<16>(high); }
// A bit for each lane, up to the end of a list.
HWY_INLINE std::uint32_t lanes_before(std::size_t end, std::size_t first) {
  return (1U << std::min(end - first, float_lanes)) - 1;
}
// Appends the places of the chosen lanes.
[[gnu::noinline]] inline void list_lanes(std::uint32_t chosen, std::size_t first,
                                         std::vector<std::uint32_t>& places) {
  for (; chosen != 0; chosen &= chosen - 1) places.push_back(first + std::countr_zero(chosen));
}
HWY_INLINE std::uint32_t less(Reals one, Reals two) { return bits_of(Floats{}, one < two); }
// For numbers that are taken to have a sign.
HWY_INLINE std::uint32_t less(Words one, Words two) {
  return bits_of(Floats{},
                 hn::RebindMask(Floats{}, hn::BitCast(Integers{}, one) < hn::BitCast(Integers{}, two)));
}

// In the falling frame, a disk that is at p with the velocity v at the time τ has the velocity v − g τ, and
// was at p − g τ² / 2 − (v − g τ) τ = p − (v − g τ / 2) τ at time 0. disk_at(query) gives its index.
template <class DiskAt>
[[gnu::noinline, gnu::flatten]] void trace_flights(const World& world, const RoundFrame& frame, double now,
                                                   PairSearch::Queries& queries, DiskAt disk_at) {
  const Body* const bodies = &world.body(0);
  const Two half_gravity = every(world.gravity() / 2);
  const Two low = every(Vec2{frame.axes[0].low, frame.axes[1].low});
  const Two per_box = every(Vec2{frame.axes[0].per_box, frame.axes[1].per_box});
  const Doubles origin = every(frame.origin);
  const Doubles span = every(frame.span);
  const Doubles per_span = every(1 / frame.span);
  float *x = queries.x.data(), *y = queries.y.data(), *from = queries.from.data();
  float *way_x = queries.way_x.data(), *way_y = queries.way_y.data();
  for (std::size_t first = 0, count = queries.count; first < count; first += double_lanes) {
    const auto flight = FlightLanes::gather([&](std::size_t lane) { return bodies + disk_at(first + lane); });
    const Doubles age = flight.time - origin;
    const Two midway = flight.velocity - half_gravity * age;
    const Two place = (flight.position - low) - midway * age;
    const Two way = (midway - half_gravity * age) * span;
    store(x + first, place.x * per_box.x);
    store(y + first, place.y * per_box.y);
    store(way_x + first, way.x * per_box.x);
    store(way_y + first, way.y * per_box.y);
    store(from + first, larger(age, now - origin) * per_span);
  }
}

HWY_INLINE Reals anchor_of(Reals place, Reals way, float lead, const RoundFrame::Axis& axis) {
  return place + hn::Clamp(way * all(lead), all(-axis.skin / 2), all(axis.skin / 2));
}
// For a place in any periodic image of the box.
HWY_INLINE Words cell_along(Reals place, const RoundFrame::Axis& axis) {
  return truncated(hn::Min((place - hn::Floor(place)) * all(axis.cells), all(axis.cells - 1)));
}
// In coarse ticks, and rounded up.
HWY_INLINE Reals speed_of(Reals way_x, Reals way_y, const RoundFrame& frame) {
  const Reals x = way_x * all(frame.axes[0].coarse_ticks);
  const Reals y = way_y * all(frame.axes[1].coarse_ticks);
  return hn::MulAdd(hn::Sqrt(hn::MulAdd(x, x, y * y)), all(1 + 0x1p-20F), all(0x1p-20F));
}

inline void find_cells(const World& world, Rows& rows, PairSearch::Queries& scratch) {
  constexpr std::size_t batch = queries_in_a_batch;
  const RoundFrame frame = rows.frame;
  const std::size_t last = rows.size() - 1;
  scratch.make_room(batch);
  Reals top = all(0);
  double sum = 0;
  for (std::size_t first = 0; first <= last; first += batch) {
    scratch.count = batch;
    if (first + batch <= last) {
      trace_flights(world, frame, frame.origin, scratch,
                    [first](std::size_t query) { return first + query; });
    } else {
      trace_flights(world, frame, frame.origin, scratch,
                    [=](std::size_t query) { return std::min(first + query, last); });
    }
    Reals speeds = all(0);
    std::uint32_t* const cells = scratch.slots.data();
    for (std::size_t query = 0; query < batch; query += float_lanes) {
      const Reals way_x = load(&scratch.way_x[query]);
      const Reals way_y = load(&scratch.way_y[query]);
      const Words column =
          cell_along(anchor_of(load(&scratch.x[query]), way_x, frame.lead, frame.axes[0]), frame.axes[0]);
      const Words row =
          cell_along(anchor_of(load(&scratch.y[query]), way_y, frame.lead, frame.axes[1]), frame.axes[1]);
      store(cells + query, column * all_words(rows.stride) + row);
      const Reals speed = speed_of(way_x, way_y, frame);
      top = hn::Max(top, speed);
      speeds = speeds +
               hn::IfThenElseZero(hn::FirstN(Floats{}, last + 1 - std::min(first + query, last + 1)), speed);
    }
    sum += hn::GetLane(hn::SumOfLanes(Floats{}, speeds));
    Slot* const slots = &rows.slots[first];
    for (std::size_t query = 0, count = std::min(batch, last + 1 - first); query < count; ++query)
      slots[query].changed = cells[query];
  }
  scratch.count = 0;
  rows.frame.mean_speed = sum / rows.size() / (frame.per_tick * frame.span);
  rows.frame.top_speed = hn::GetLane(hn::MaxOfLanes(Floats{}, top));
}

[[gnu::flatten]] inline void make_proxies(const World& world, Rows& rows, PairSearch& search) {
  PairSearch::Queries& queries = search.queries;
  const std::size_t count = queries.count;
  const RoundFrame frame = rows.frame;
  const auto& [across, up] = frame.axes;
  std::uint32_t* const disks = queries.disks.data();
  std::fill_n(disks + count, float_lanes, disks[0]);
  queries.count = (count + float_lanes - 1) / float_lanes * float_lanes;
  trace_flights(world, frame, search.now, queries, [disks](std::size_t query) { return disks[query]; });
  queries.count = count;

  const float *xs = queries.x.data(), *ys = queries.y.data(), *froms = queries.from.data();
  const float *ways_x = queries.way_x.data(), *ways_y = queries.way_y.data();
  float* const speeds = queries.speeds.data();
  std::uint32_t *places = queries.places.data(), *ways = queries.ways.data(),
                *anchors = queries.anchors.data();
  const std::uint32_t* const slots = queries.slots.data();
  const bool is_of_all = search.is_of_all;
  for (std::size_t query = 0; query < count && !is_of_all; ++query)
    anchors[query] = rows.anchors[slots[query]];

  const auto skins = shorts(joined(all_words(across.skin_in_ticks), all_words(up.skin_in_ticks)));
  Reals top = all(frame.top_speed);
  for (std::size_t first = 0; first < count; first += float_lanes) {
    const Reals x = load(xs + first), y = load(ys + first), from = load(froms + first);
    const Reals way_x = load(ways_x + first), way_y = load(ways_y + first);
    const Reals ticks_x = way_x * all(across.ticks), ticks_y = way_y * all(up.ticks);
    const auto fits = hn::And(hn::Abs(ticks_x) < all(longest_way), hn::Abs(ticks_y) < all(longest_way));
    const Reals speed = speed_of(way_x, way_y, frame);
    store(speeds + first, hn::IfThenElse(fits, speed, all(never)));
    top = hn::Max(top, hn::IfThenElseZero(fits, speed));

    const Words place = joined(rounded(x * all(across.ticks)), rounded(y * all(up.ticks)));
    const Words way = joined(rounded(ticks_x), rounded(ticks_y));
    store(places + first, place);
    store(ways + first, way);
    if (is_of_all)
      store(anchors + first, joined(rounded(anchor_of(x, way_x, frame.lead, across) * all(across.ticks)),
                                    rounded(anchor_of(y, way_y, frame.lead, up) * all(up.ticks))));
    // A straight flight stays in its skin if it ends there. The sign of either half says that it does not.
    const auto beyond = skins - hn::Abs(shorts(place) + shorts(way) - shorts(load(anchors + first)));
    const std::uint32_t exits =
        less(all_words(0), hn::ShiftRight<1>(hn::BitCast(Links{}, beyond) & all_words(0x80008000)));
    const auto nears_a_side = [&](Reals at, Reals along, const RoundFrame::Axis& axis) {
      const Reals centred = at - all(0.5F);
      return less(all(axis.clear_of_sides),
                  hn::Max(hn::Abs(hn::MulAdd(along, from, centred)), hn::Abs(centred + along)));
    };
    std::uint32_t leaving =
        exits | nears_a_side(x, way_x, across) | nears_a_side(y, way_y, up) | ~bits_of(Floats{}, fits);
    if (leaving &= lanes_before(count, first); leaving != 0) list_lanes(leaving, first, search.leaving);
  }
  rows.frame.top_speed = hn::GetLane(hn::MaxOfLanes(Floats{}, top));

  std::uint32_t *to_places = rows.places.data(), *to_ways = rows.ways.data();
  if (is_of_all) {
    std::copy_n(places, count, to_places + slots[0]);
    std::copy_n(ways, count, to_ways + slots[0]);
    std::copy_n(anchors, count, &rows.anchors[slots[0]]);
    return;
  }
  for (std::size_t query = 0; query < count; ++query) {
    const std::uint32_t slot = slots[query];
    to_places[slot] = places[query];
    to_ways[slot] = ways[query];
  }
}
