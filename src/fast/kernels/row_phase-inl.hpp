// The broad phase at the start of a round, for whole rows of cells. Their proxies are laid side by side once,
// so that a disk's neighbours are loaded in one piece. A vector may reach past them, which does no harm: a
// pair that is predicted twice is stale the second time. instruction_sets.cpp includes this once for each
// instruction set, so it has no include guard.

HWY_INLINE void lay_out_row(const Proxies& proxies, CellRow& row) {
  const Floats d;
  const std::size_t size = row.size();
  for (std::size_t first = 0; first < size; first += float_lanes) {
    ProxyLanes lanes = load_proxies<true>(proxies.data(), &row.links[first]);
    if (proxies.has_radii()) hn::StoreU(take_radii(lanes), d, &row.radius[first]);
    const auto names = hn::LoadU(Links{}, &row.links[first]);
    hn::StoreU(lanes.x + image_shifts(proxies, 0, names), d, &row.x[first]);
    hn::StoreU(lanes.y + image_shifts(proxies, 1, names), d, &row.y[first]);
    hn::StoreU(lanes.vx, d, &row.vx[first]);
    hn::StoreU(lanes.vy, d, &row.vy[first]);
  }
  // Every comparison with these fails.
  std::fill_n(&row.x[size], CellRow::padding, std::numeric_limits<float>::quiet_NaN());
}

// Plain pointers, which the compiler need not read again after each store.
struct RowView {
  explicit RowView(const CellRow& row)
      : links(row.links.data()),
        x(row.x.data()),
        y(row.y.data()),
        vx(row.vx.data()),
        vy(row.vy.data()),
        radius(row.radius.data()) {}

  const Link* links;
  const float *x, *y, *vx, *vy, *radius;
};

// Where the disks are tiny beside their cells, hardly any vector holds a pair whose line passes close enough.
// A branch on that is then predictable, and spares half the work.
template <bool has_radii, bool is_sparse>
HWY_INLINE void sweep_row(Predictor& predictor, const CellRow& row, const CellRow& above) {
  const Floats d;
  const Links words;
  PendingPairs& pending = predictor.buffer.pending;
  const RowView own(row);
  const RowView upper(above);
  const auto margin = hn::LoadU(d, predictor.proxies->reach().data());
  const auto [first, end] = row.in_the_box();
  // Mostly the same number of vectors, so that the processor can foresee it.
  const std::uint32_t usual = (end - first) * 4 / static_cast<std::uint32_t>(row.starts.size());
  predictor.flush();
  std::size_t written = 0;
  for (std::uint32_t index = first; index < end; ++index) {
    const ProxyLanes self{hn::Set(d, own.x[index]), hn::Set(d, own.y[index]), hn::Set(d, own.vx[index]),
                          hn::Set(d, own.vy[index])};
    const auto own_reach = has_radii ? margin + hn::Set(d, own.radius[index]) : margin;
    const auto disk = hn::Set(words, index_of(own.links[index]));
    const auto test_run = [&](const RowView& others, CellRow::Run run, std::uint32_t least) HWY_ATTR {
      const std::size_t last =
          std::max(run.end, run.first + std::min<std::uint32_t>(least, 2 * widest_vector));
      std::size_t next = run.first;
      do {
        const Approach approach(
            {hn::LoadU(d, others.x + next) - self.x, hn::LoadU(d, others.y + next) - self.y,
             hn::LoadU(d, others.vx + next) - self.vx, hn::LoadU(d, others.vy + next) - self.vy},
            has_radii ? own_reach + hn::LoadU(d, others.radius + next) : own_reach);
        if (is_sparse && hn::AllFalse(d, approach.passes)) [[likely]]
          continue;
        const std::uint32_t bits = bits_of(d, hn::And(approach.passes, approach.is_in_time(hn::Set(d, 2))));
        hn::StoreU(pack(words, hn::LoadU(words, others.links + next), bits), words, &pending.others[written]);
        hn::StoreU(disk, words, &pending.disks[written]);
        written += hwy::PopCount(bits);
        if (written > 2 * longest_batch) [[unlikely]] {
          pending.count = std::exchange(written, 0);
          predictor.flush();
        }
      } while ((next += float_lanes) < last);
    };
    test_run(own, row.after(index), usual / 2);
    test_run(upper, above.around(row.cells[index]), usual);
  }
  pending.count = written;
  predictor.counts.candidates += 4 * std::uint64_t{end - first};
}

template <bool has_radii>
HWY_INLINE void row_phase(Predictor& predictor, const CellRow& row, const CellRow& above) {
  if (row.is_sparse) return sweep_row<has_radii, true>(predictor, row, above);
  sweep_row<has_radii, false>(predictor, row, above);
}
