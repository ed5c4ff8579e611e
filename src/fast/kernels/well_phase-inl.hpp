// The general loop's vector kernel: the usual cases of pair_event(), by the same operations and so with
// the same bits. A pair that is within rounding of contact or of its well's edge, or has just collided, is
// left to the world. instruction_sets.cpp includes this once for each instruction set, so it has no include
// guard.

template <bool falling>
HWY_INLINE void well_phase(Predictor& predictor, const PairQuery& query) {
  const Doubles d;
  const hn::RebindToUnsigned<Doubles> words;
  const World& world = predictor.world;
  EventBuffer& buffer = predictor.buffer;
  const Body* const bodies = predictor.bodies;
  const KindRules::PairLaw* const meetings = &world.kinds().between(kind_of(world.state(), query.disk), 0);
  const DiskKind* const kinds =
      world.state().column<DiskKind>().empty() ? nullptr : world.state().column<DiskKind>().data();
  const Vector zero = hn::Zero(d);
  const Vector extent = hn::Set(d, world.state().scales.extent);
  const auto all = [&](double value) { return hn::Set(d, value); };
  const Body& body = bodies[query.disk];
  const Bodies self{{all(body.position.x), all(body.position.y)},
                    {all(body.velocity.x), all(body.velocity.y)},
                    all(body.time),
                    all(body.radius)};
  const auto kind_of_event = [&](PairEvent which) {
    return hn::BitCast(d, hn::Set(words, EventBuffer::join(target(EventType::pair, which), buffer.stamp)));
  };
  std::size_t written = buffer.count;
  std::uint64_t doubtful = 0;

  for (std::size_t first = 0; first < query.count; first += double_lanes) {
    const Link* const links = query.links + first;
    Bodies one = self;
    Bodies two = load_bodies<image_bits>(bodies, links);
    const Vector start = hn::Max(one.time, two.time);
    fly<falling>(one, start, world.gravity());
    fly<falling>(two, start, world.gravity());
    Pair r{two.position.x - one.position.x, two.position.y - one.position.y};
    std::array<const double*, double_lanes> at{};
    if (query.has_images) {
      for (std::size_t lane = 0; lane < double_lanes; ++lane)
        at[lane] = &world.shifts()[image_of(links[lane])].x;
      const Pair shift = load_pairs(at, 0);
      r = {r.x + shift.x, r.y + shift.y};
    }
    Pair shares{all(meetings->radii[0]), all(meetings->radii[1])};
    if (kinds != nullptr) {
      for (std::size_t lane = 0; lane < double_lanes; ++lane)
        at[lane] = meetings[kinds[index_of(links[lane])].value].radii.data();
      shares = load_pairs(at, 0);
    }
    const auto names = join(hn::Set(words, query.disk), links);
    const std::uint32_t partner =
        bits_of(words, hn::Eq(names, hn::Set(words, EventBuffer::join(query.disk, body.partner))));
    const Pair u{two.velocity.x - one.velocity.x, two.velocity.y - one.velocity.y};

    const Vector reach = one.radius + two.radius;
    const Vector core = shares.x * reach;
    const Vector edge = shares.y * reach;
    const auto has_well = hn::Gt(edge, zero);
    const Vector farthest = hn::Max(hn::Max(hn::Abs(one.position.x), hn::Abs(one.position.y)),
                                    hn::Max(hn::Abs(two.position.x), hn::Abs(two.position.y)));
    const Vector margin =
        hn::IfThenElseZero(has_well, all(tolerance::well_margin) * hn::Max(extent, farthest));
    const Vector squared_distance = r.x * r.x + r.y * r.y;
    const auto is_under = [&](Vector distance) { return hn::Lt(squared_distance, distance * distance); };
    const auto is_inside = is_under(edge - all(2) * margin);
    const auto is_doubtful =
        hn::Or(hn::Xor(is_inside, is_under(edge + all(2) * margin)), hn::Le(squared_distance, reach * reach));

    const Vector closing = hn::Neg(r.x * u.x + r.y * u.y);
    const Vector speed_squared = u.x * u.x + u.y * u.y;
    const Vector miss = (r.x * u.y - r.y * u.x) * (r.x * u.y - r.y * u.x);
    const auto is_aimed_at = [&](Vector radius) {
      return hn::And(hn::Gt(closing, zero), hn::Gt(speed_squared * (radius * radius), miss));
    };
    const auto enters = hn::AndNot(is_inside, has_well);
    const auto leaves = hn::AndNot(is_aimed_at(core), is_inside);
    const Vector radius = hn::IfThenElse(leaves, edge - margin, hn::IfThenElse(enters, edge + margin, core));
    const Vector sum = hn::Sqrt(hn::Max(speed_squared * (radius * radius) - miss, zero)) + closing;
    const Vector above = hn::IfThenElse(leaves, sum, squared_distance - radius * radius);
    const Vector below = hn::IfThenElse(leaves, speed_squared, sum);
    const Vector time = start + hn::Max(above, zero) / below;
    const auto happens = hn::And(hn::And(hn::Or(leaves, is_aimed_at(radius)), hn::Gt(below, zero)),
                                 hn::And(hn::Le(time, all(buffer.horizon)), hn::Ge(time, all(buffer.start))));

    const std::uint32_t in_doubt = bits_of(d, is_doubtful) | partner;
    const std::uint32_t bits = bits_of(d, happens) & ~in_doubt;
    const Vector details =
        hn::IfThenElse(leaves, kind_of_event(leave_well),
                       hn::IfThenElse(enters, kind_of_event(enter_well), kind_of_event(touch_disks)));
    hn::StoreU(pack(d, time, bits), d, &buffer.times[written]);
    hn::StoreU(pack(words, names, bits), words, &buffer.disks[written]);
    hn::StoreU(pack(words, hn::BitCast(words, details), bits), words, &buffer.details[written]);
    buffer.has_soon |= bits_of(d, hn::Le(time, all(buffer.soon))) & bits;
    written += hwy::PopCount(bits);
    doubtful |= std::uint64_t{in_doubt} << first;
  }
  buffer.count = written;
  // The links that pad the query are among these, since a disk overlaps itself.
  if (query.count < longest_batch) doubtful &= (std::uint64_t{1} << query.count) - 1;
  for (; doubtful != 0; doubtful &= doubtful - 1)
    predictor.test_exactly(query.disk, query.links[hwy::Num0BitsBelowLS1Bit_Nonzero64(doubtful)]);
}
