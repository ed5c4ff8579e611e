// The broad phase, the first of two vector kernels. It tests the proxies of a disk's candidates, and leaves
// the pairs that may meet pending for the narrow phase. It only ever rules pairs out, with a margin, so it
// alone may use single precision and fused operations. instruction_sets.cpp includes this once for each
// instruction set, so it has no include guard.

struct ProxyLanes {
  hn::Vec<Floats> x, y, vx, vy;
};

template <bool has_images>
HWY_INLINE ProxyLanes load_proxies(const Proxies::Proxy* proxies, const Link* links) {
  const auto [x, y, vx, vy] = gather_fours(Floats{}, [&](std::size_t lane) {
    return reinterpret_cast<const char*>(proxies) + (has_images ? links[lane] & ~image_mask : links[lane]);
  });
  return {x, y, vx, vy};
}

// Takes the radii out of the velocities' last bytes. Left there, they would make a disk at rest subnormal.
HWY_INLINE hn::Vec<Floats> take_radii(ProxyLanes& lanes) {
  const Floats d;
  const Links words;
  const auto high = hn::ShiftLeft<24>(hn::BitCast(words, lanes.vx));
  const auto low = hn::ShiftLeft<24>(hn::BitCast(words, lanes.vy));
  const auto rest = hn::BitCast(d, hn::Set(words, ~0xffU));
  lanes.vx = hn::And(lanes.vx, rest);
  lanes.vy = hn::And(lanes.vy, rest);
  return hn::BitCast(d, hn::Or(high, hn::ShiftRight<8>(low)));
}

HWY_INLINE hn::Vec<Floats> image_shifts(const Proxies& proxies, int axis, hn::Vec<Links> names) {
  const Floats d;
  const auto bits = hn::And(axis == 0 ? names : hn::ShiftRight<2>(names), hn::Set(Links{}, 3));
  return hn::TableLookupLanes(hn::LoadU(d, proxies.shifts(axis).data()), hn::IndicesFromVec(d, bits));
}

// With the widened reach R, a pair can only meet if its line passes within R: the terms are those of
// time_to_contact(). Since |r + u t|² ≥ r·r + 2 (r·u) t, it cannot meet in the next τ while
// r·r − R² + 2 min(r·u, 0) τ is positive.
struct Approach {
  HWY_INLINE Approach(const ProxyLanes& relative, hn::Vec<Floats> reach) {
    const auto& [x, y, ux, uy] = relative;
    const auto reach_squared = reach * reach;
    const auto miss = hn::MulSub(x, uy, y * ux);
    closing = at_most_zero(hn::MulAdd(x, ux, y * uy));
    gap = hn::MulAdd(x, x, hn::MulSub(y, y, reach_squared));
    passes = hn::Le(miss * miss, hn::MulAdd(ux, ux, uy * uy) * reach_squared);
  }

  [[nodiscard]] HWY_INLINE hn::Mask<Floats> is_in_time(hn::Vec<Floats> twice_the_time) const {
    return hn::Le(hn::MulAdd(closing, twice_the_time, gap), hn::Zero(Floats{}));
  }

  hn::Vec<Floats> closing;
  hn::Vec<Floats> gap;
  hn::Mask<Floats> passes;
};

// Keeps the pairs that may meet before the query's time is up, and notes whether any may do so in the open
// bucket.
template <bool has_images, bool has_radii>
HWY_INLINE void broad_phase(Predictor& predictor, const PairQuery& query) {
  const Floats d;
  const Links words;
  const Proxies& proxies = *predictor.proxies;
  const Proxies::Proxy* const all = proxies.data();
  const Proxies::Proxy& own = all[query.disk];
  ProxyLanes self{hn::Set(d, own.x), hn::Set(d, own.y), hn::Set(d, own.vx), hn::Set(d, own.vy)};
  auto own_reach = hn::LoadU(d, proxies.reach().data());
  if constexpr (has_radii) own_reach += take_radii(self);
  EventBuffer& buffer = predictor.buffer;
  PendingPairs& pending = buffer.pending;
  const auto now = hn::Set(d, proxies.time(query.now));
  const auto twice_to_soon = hn::Set(d, 2 * proxies.time(buffer.soon)) - (now + now);
  const auto twice_to_horizon =
      hn::Set(d, query.until == never ? 2 : 2 * proxies.time(query.until)) - (now + now);
  std::size_t written = pending.count;
  std::uint32_t soon = 0;

  const Link* links = query.links;
  do {
    const auto names = hn::LoadU(words, links);
    ProxyLanes others = load_proxies<has_images>(all, links);
    auto reach = own_reach;
    if constexpr (has_radii) reach += take_radii(others);
    const auto ux = others.vx - self.vx;
    const auto uy = others.vy - self.vy;
    auto x = others.x - self.x;
    auto y = others.y - self.y;
    if constexpr (has_images) {
      x += image_shifts(proxies, 0, names);
      y += image_shifts(proxies, 1, names);
    }
    const Approach approach({hn::MulAdd(ux, now, x), hn::MulAdd(uy, now, y), ux, uy}, reach);
    const auto skipped = hn::Or(hn::Eq(names, hn::Set(words, link_to(query.disk))),
                                hn::Eq(names, hn::Set(words, query.parted)));
    const auto may_meet = hn::AndNot(hn::RebindMask(d, skipped),
                                     hn::And(approach.passes, approach.is_in_time(twice_to_horizon)));

    const std::uint32_t bits = bits_of(d, may_meet);
    soon |= bits & bits_of(d, approach.is_in_time(twice_to_soon));
    hn::StoreU(pack(words, names, bits), words, &pending.others[written]);
    hn::StoreU(hn::Set(words, query.disk), words, &pending.disks[written]);
    written += hwy::PopCount(bits);
    links += float_lanes;
  } while (links < query.links + query.count);
  pending.count = written;
  buffer.has_soon |= soon;
}
