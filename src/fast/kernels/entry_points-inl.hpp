// The InstructionSet for the `Kernels` of the namespace that includes this. Flattening inlines the whole
// event loop, so that all of it is compiled for that namespace's instructions. The file is included once for
// each set, so it has no include guard.

[[gnu::flatten]] inline void test_pairs(Predictor& predictor, const PairQuery& query) {
  Kernels::test_pairs(predictor, query);
}

[[gnu::flatten]] inline void flush(Predictor& predictor) {
  Kernels::solve_pending(predictor);
  predictor.calendar.absorb();
}

template <class Neighbours>
[[gnu::flatten]] void predict_all(NeighbourSearch& search) {
  static_cast<Neighbours&>(search).template predict_all<Kernels>();
}

template <class Neighbours, bool falling>
[[gnu::flatten]] Halt run(Predictor& predictor, NeighbourSearch& search, double until, std::uint64_t& steps) {
  std::uint64_t left = steps;  // a local, which the compiler can keep in a register
  const Halt halt = run_loop<Kernels, falling, Neighbours>(predictor, search, until, left);
  steps = left;
  return halt;
}

template <class Neighbours>
constexpr std::array<Loop, 2> loops{Loop{predict_all<Neighbours>, run<Neighbours, false>},
                                    Loop{predict_all<Neighbours>, run<Neighbours, true>}};

inline constexpr InstructionSet entry_points{
    Kernels::name,
    {test_pairs, flush, Kernels::uses_proxies},
    {Kernels::test_generally, flush, false},
    {sliding::test_pairs<Kernels>, sliding::flush, Kernels::uses_proxies},
    loops<Cells>,
    loops<Lists>,
    &table::kernels,
    Kernels::waves};
