// The stages of a wave that find the pairs worth an exact test. They only ever rule pairs out, with a margin.
// This is included once for each instruction set, so it has no include guard.

inline constexpr std::uint32_t vectors_in_a_strip = float_lanes == 16 ? 1 : 2;
inline constexpr std::uint32_t slots_in_a_strip = vectors_in_a_strip * float_lanes;

// In ticks: the longest distance whose square fits in 31 bits. A query's limit is cut to this less the
// largest radius, which is at most a tenth of a repeat. With another's radius that is still over 41,900, and
// two disks that meet in a round are never more than 4/9 of a repeat apart along each axis
// (Rows::widest_skin()).
inline constexpr std::uint32_t widest_limit = 46340;
inline constexpr std::uint32_t every_lane = (1U << float_lanes) - 1;

HWY_INLINE Words least_of(Words one, Words two) { return hn::Min(one, two); }
HWY_INLINE Words most_of(Words one, Words two) { return hn::Max(one, two); }
// The shortest vectors have no shift by a different count in each lane, but can convert a float of that
// exponent.
HWY_INLINE Words power_of_two(Words exponent) {
  if constexpr (float_lanes > 4) return all_words(1) << exponent;
  return truncated(hn::BitCast(Floats{}, hn::ShiftLeft<23>(exponent + all_words(127))));
}
HWY_INLINE void append(std::uint32_t* to, Words values, std::uint32_t chosen) {
  store(to, __builtin_constant_p(chosen) && chosen == every_lane ? values : pack(Links{}, values, chosen));
}

// The cells along an axis that hold the anchors of all that a flight can meet: the first, and how many. The
// flight counts only as far as it may stay in its skin.
HWY_INLINE std::array<Words, 2> cells_around(Reals place, Reals way, Reals from,
                                             const RoundFrame::Axis& axis) {
  const Reals here = hn::MulAdd(way, from, place);
  const Reals ahead = hn::Clamp(hn::NegMulAdd(way, from, way), all(-2 * axis.skin), all(2 * axis.skin));
  const Reals low = here + hn::Min(ahead, all(0)) - all(axis.reach);
  const Reals first = hn::Min((low - hn::Floor(low)) * all(axis.cells), all(axis.cells * (1 - 0x1p-23F)));
  const Reals last = hn::MulAdd(hn::Abs(ahead) + all(2 * axis.reach), all(axis.cells), first);
  return {truncated(first), truncated(last) - truncated(first) + all_words(1)};
}

// Sets what the filter needs of each query, and lists the rectangles of cells around it. One that passes the
// box's right side, or has too many rows, is cut into several.
//
// The filter must pass a neighbour whose present flight began at a later time τ than the query's search, and
// whose flight before that may have met the query. They would then be within their contact distance and (v +
// V) (τ − from) of each other at τ, where v is the query's speed and V the top speed. So the limit has that
// much more.
template <bool has_radii>
[[gnu::noinline, gnu::flatten]] void find_rectangles(const Rows& rows, PairSearch& search, std::size_t first,
                                                     std::size_t end) {
  PairSearch::Queries& queries = search.queries;
  PairSearch::Rectangles& found = search.rectangles;
  const RoundFrame frame = rows.frame;
  const Reals latest = all(frame.time_of(search.latest));
  const Words stride = all_words(rows.stride);
  const Words columns = all_words(rows.columns);
  const Words widest_for_radii =
      all_words(widest_limit - 1 - static_cast<std::uint32_t>(rows.radii.largest * frame.per_tick));
  const Words all_rows = all_words(rows.rows);
  const float contact =
      frame.margin + (has_radii ? 0 : static_cast<float>(2 * rows.radii.largest * frame.per_tick));
  for (std::size_t query = first; query < end && has_radii; ++query)
    queries.limits[query] = rows.sizes[queries.slots[query]];
  std::size_t count = 0;
  for (; first < end; first += float_lanes) {
    const Reals from = hn::Min(load(&queries.from[first]), all(1));
    // In units of 2^-15, the search from `from` to 1 has its middle at (1 + from) / 2.
    const Words half = truncated(hn::NegMulAdd(from, all(0x1p14F), all(0x1p14F + 2)));
    const Words middle = truncated(hn::MulAdd(from, all(0x1p14F), all(0x1p14F - 1)));
    store(&queries.halves[first], half | hn::ShiftLeft<16>(half));
    store(&queries.middles[first], middle | hn::ShiftLeft<16>(middle));
    const Reals unseen = hn::Max(latest - from, all(0));
    const Reals near = hn::MulAdd(load(&queries.speeds[first]) + all(frame.top_speed), unseen, all(contact));
    const Words limit = truncated(hn::Min(near, all(widest_limit)));
    store(&queries.limits[first],
          has_radii ? least_of(limit + load(&queries.limits[first]), widest_for_radii) : limit * limit);

    const auto [column, width] =
        cells_around(load(&queries.x[first]), load(&queries.way_x[first]), from, frame.axes[0]);
    auto [row, height] =
        cells_around(load(&queries.y[first]), load(&queries.way_y[first]), from, frame.axes[1]);
    const Words right = column + width;
    const auto add = [&, first](Words left, Words beyond, Words row, Words height, std::uint32_t chosen) {
      found.make_room(count);
      append(&found.queries[count], counting_from(first), chosen);
      append(&found.firsts[count], left * stride + row, chosen);
      append(&found.ends[count], beyond * stride + row, chosen);
      append(&found.rows[count], height, chosen);
      append(&found.slots[count], load(&queries.slots[first]), chosen);
      append(&found.parted[count], load(&queries.parted[first]), chosen);
      count += hwy::PopCount(chosen);
    };
    std::uint32_t chosen = lanes_before(end, first);
    add(column, least_of(right, columns), row, height, every_lane);
    count -= float_lanes - hwy::PopCount(chosen);
    for (;;) {
      if (const std::uint32_t wraps = chosen & less(columns, right); wraps != 0)
        add(all_words(0), right - columns, row, height, wraps);
      chosen &= less(all_words(rows_at_once), height);
      if (chosen == 0) break;
      height = height - all_words(rows_at_once);
      row = row + all_words(rows_at_once);
      row = least_of(row, row - all_rows);  // modulo, since a negative word is huge
      add(column, least_of(right, columns), row, height, chosen);
    }
  }
  found.count = count;
}

// Looks up the runs of each rectangle, and cuts them into strips. A strip's bits leave out the query itself,
// the disk that it has just hit, and all past the run's end.
[[gnu::noinline, gnu::flatten]] inline void find_strips(const Rows& rows, PairSearch& search) {
  PairSearch::Rectangles& rectangles = search.rectangles;
  PairSearch::Strips& found = search.strips;
  const std::size_t end = rectangles.count;
  const std::uint32_t* const table = rows.starts.data();
  const Words strip = all_words(slots_in_a_strip);
  const Words one = all_words(1);
  const Words is_of_all = all_words(search.is_of_all ? ~0U : 0);
  store(&rectangles.firsts[end], all_words(0));
  store(&rectangles.ends[end], all_words(0));
  // Fetches are spread through the loop, so that they go on while it computes.
  const bool fetches = rows.are_out_of_cache && !search.is_of_all;
  constexpr std::size_t rectangles_ahead = 48;
  std::size_t fetched_rectangles = 0;
  std::size_t count = 0;
  for (std::size_t first = 0; first < end; first += float_lanes) {
    for (; fetches && fetched_rectangles < std::min(first + rectangles_ahead, end); ++fetched_rectangles) {
      prefetch_far(table + rectangles.firsts[fetched_rectangles]);
      prefetch_far(table + rectangles.ends[fetched_rectangles]);
    }
    const auto look_up = [&](const std::uint32_t* cells) {
      return gather_fours(Links{}, [&](std::size_t lane) { return table + cells[lane]; });
    };
    const std::array starts = look_up(&rectangles.firsts[first]);
    const std::array ends = look_up(&rectangles.ends[first]);
    const Words query = load(&rectangles.queries[first]);
    const Words height = load(&rectangles.rows[first]);
    const Words own = load(&rectangles.slots[first]);
    const Words parted = load(&rectangles.parted[first]);
#pragma GCC unroll 4
    for (std::uint32_t row = 0; row < rows_at_once; ++row) {
      Words start = most_of(starts[row], (own + one) & is_of_all);
      std::uint32_t chosen = less(all_words(row), height) & less(start, ends[row]);
      while (chosen != 0) {
        const auto bit_of = [&](Words slot) { return power_of_two(least_of(slot - start, strip)); };
        found.make_room(count);
        append(&found.queries[count], query, chosen);
        append(&found.firsts[count], start, chosen);
        append(&found.bits[count], hn::AndNot(bit_of(own) | bit_of(parted), bit_of(ends[row]) - one), chosen);
        count += hwy::PopCount(chosen);
        start = start + strip;
        chosen &= less(start, ends[row]);
      }
    }
  }
  found.count = count;
}

// A slot to a lane, with both axes in 16 bits: does the rectangle around the pair's relative path come within
// the limit? Places are modulo 2^16, which is exact for a pair that is near, and lets a far one pass only by
// chance.
template <bool has_radii>
[[gnu::noinline, gnu::flatten]] void filter_strips(const Rows& rows, PairSearch& search) {
  const hn::RebindToUnsigned<Shorts> lengths;
  const PairSearch::Queries& queries = search.queries;
  const std::uint32_t *places = rows.places.data(), *ways = rows.ways.data(), *sizes = rows.sizes.data();
  const std::uint32_t *own_places = queries.places.data(), *own_ways = queries.ways.data();
  const std::uint32_t *middles = queries.middles.data(), *halves = queries.halves.data(),
                      *limits = queries.limits.data();
  const std::uint32_t *owners = search.strips.queries.data(), *firsts = search.strips.firsts.data();
  std::uint32_t* const passed = search.strips.passed.data();
  const auto share_of = [](const RoundFrame::Axis& axis) {
    return truncated(all(32767 * axis.coarse_ticks / axis.ticks));
  };
  const auto to_coarse = shorts(joined(share_of(rows.frame.axes[0]), share_of(rows.frame.axes[1])));
  const auto sum_of_squares = [](hn::Vec<Shorts> pair) {
    auto odd = hn::Zero(Integers{});
    const auto even = hn::ReorderWidenMulAccumulate(Integers{}, pair, pair, hn::Zero(Integers{}), odd);
    return hn::BitCast(Links{}, hn::RearrangeToOddPlusEven(even, odd));
  };
  const std::size_t count = search.strips.count;
  constexpr std::size_t strips_ahead = 64;
  const bool fetches = rows.are_out_of_cache && !search.is_of_all;
  const auto fetch = [&](std::size_t strip) {
    for (const std::size_t slot : {firsts[strip], firsts[strip] + slots_in_a_strip - 1}) {
      prefetch_far(places + slot);
      prefetch_far(ways + slot);
      if constexpr (has_radii) prefetch_far(sizes + slot);
    }
  };
  for (std::size_t strip = 0; fetches && strip < std::min(strips_ahead, count); ++strip) fetch(strip);
  for (std::size_t strip = 0; strip < count; ++strip) {
    if (fetches && strip + strips_ahead < count) fetch(strip + strips_ahead);
    const std::size_t query = owners[strip];
    std::uint32_t near = 0;
#pragma GCC unroll 2
    for (std::uint32_t lane = 0; lane < slots_in_a_strip; lane += float_lanes) {
      const std::size_t slot = std::size_t{firsts[strip]} + lane;
      const auto way = shorts(all_words(own_ways[query])) - shorts(load(ways + slot));
      const auto offset = shorts(all_words(own_places[query])) - shorts(load(places + slot));
      const auto centre = hn::Abs(offset + hn::MulFixedPoint15(way, shorts(all_words(middles[query]))));
      const auto extent = hn::MulFixedPoint15(hn::Abs(way), shorts(all_words(halves[query])));
      const auto gap =
          hn::BitCast(Shorts{}, hn::SaturatedSub(hn::BitCast(lengths, centre), hn::BitCast(lengths, extent)));
      Words limit = all_words(limits[query]);
      if constexpr (has_radii) {
        limit = limit + load(sizes + slot);
        limit = limit * limit;
      }
      near |= less(sum_of_squares(hn::MulFixedPoint15(gap, to_coarse)), limit) << lane;
    }
    passed[strip] = near;
  }
}

// Each pair takes the lowest bit of its strip, and hands the rest on to a new one at the end of the list.
[[gnu::noinline, gnu::flatten]] inline void list_pairs(PairSearch& search) {
  const PairSearch::Strips& strips = search.strips;
  PairSearch::Pairs& pairs = search.pairs;
  std::size_t count = 0;
  pairs.make_room(count);
  const auto add = [&](Words query, Words start, Words bits, std::uint32_t lanes) {
    const std::uint32_t chosen = lanes & less(all_words(0), bits);
    pairs.make_room(count);
    append(&pairs.queries[count], query, chosen);
    append(&pairs.others[count], start, chosen);
    append(&pairs.rest[count], bits, chosen);
    count += hwy::PopCount(chosen);
  };
  for (std::size_t first = 0, end = strips.count; first < end; first += float_lanes)
    add(load(&strips.queries[first]), load(&strips.firsts[first]),
        load(&strips.bits[first]) & load(&strips.passed[first]), lanes_before(end, first));
  for (std::size_t first = 0; first < count;) {
    const std::size_t end = std::min(first + float_lanes, count);
    const Words start = load(&pairs.others[first]);
    const Words bits = load(&pairs.rest[first]);
    const Words later = bits & (bits - all_words(1));
    const Reals lowest = hn::ConvertTo(Floats{}, hn::BitCast(Integers{}, bits ^ later));
    const Words exponent = hn::ShiftRight<23>(hn::BitCast(Links{}, lowest)) - all_words(127);
    store(&pairs.others[first], start + exponent);
    add(load(&pairs.queries[first]), start, later, lanes_before(end, first));
    first = end;
  }
  pairs.count = count;
}
