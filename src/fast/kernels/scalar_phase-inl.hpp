// The narrow phase for WebAssembly, where Highway has no vectors of doubles: the same operations, one pair at
// a time and with no branch on the verdict. instruction_sets.cpp includes this in place of
// narrow_phase-inl.hpp.

template <bool falling>
HWY_INLINE void narrow_phase(Predictor& predictor) {
  EventBuffer& buffer = predictor.buffer;
  PendingPairs& pending = buffer.pending;
  const Body* const bodies = predictor.bodies;
  const Vec2* const shifts = predictor.world.shifts().data();
  const Vec2 gravity = predictor.world.gravity();
  const std::size_t count = std::exchange(pending.count, 0);
  std::size_t written = buffer.count;
  for (std::size_t pair = 0; pair < count; ++pair) {
    const Link link = pending.others[pair];
    const Body& first = bodies[pending.disks[pair]];
    const Body& second = bodies[index_of(link)];
    const double start = __builtin_wasm_max_f64(first.time, second.time);
    const Motion one = motion_at<falling>(first, start, gravity);
    const Motion two = motion_at<falling>(second, start, gravity);
    const Vec2 r = (two.position - one.position) + shifts[image_of(link)];
    const Vec2 u = two.velocity - one.velocity;
    const double reach = first.radius + second.radius;
    const double gap = dot(r, r) - reach * reach;
    const double discriminant = dot(u, u) * (reach * reach) - cross(r, u) * cross(r, u);
    const double meeting = start + std::max(gap, 0.0) / (std::sqrt(std::abs(discriminant)) - dot(r, u));
    buffer.times[written] = meeting;
    buffer.disks[written] = EventBuffer::join(pending.disks[pair], link);
    buffer.details[written] = EventBuffer::join(target(EventType::pair), buffer.stamp);
    written += int(dot(r, u) < 0) & (int(discriminant > 0) | int(gap <= 0)) & int(meeting <= buffer.horizon) &
               int(meeting >= buffer.start);
  }
  buffer.count = written;
}
