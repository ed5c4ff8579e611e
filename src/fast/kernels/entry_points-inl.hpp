// An InstructionSet's functions, for the `Kernels` of the namespace that includes this. Flattening compiles
// the whole event loop for that namespace's instructions. It is included once for each, so has no guard.

[[gnu::flatten]] inline void ask(Predictor& predictor, const PairQuery& query) {
  Kernels::ask(predictor, query);
}

[[gnu::flatten]] inline void flush(Predictor& predictor) {
  Kernels::solve_pending(predictor);
  predictor.calendar.absorb();
}

template <class Neighbours>
[[gnu::flatten]] void predict_all(Neighbours& neighbours) {
  neighbours.template predict_all<Kernels>();
}

template <class Neighbours, bool falling>
[[gnu::flatten]] Halt run(Predictor& predictor, Neighbours& neighbours, double until, std::uint64_t& steps) {
  std::uint64_t left = steps;  // a local, which the compiler can keep in a register
  const Halt halt = run_loop<Kernels, falling>(predictor, neighbours, until, left);
  steps = left;
  return halt;
}

inline constexpr InstructionSet entry_points{Kernels::name,
                                             Kernels::uses_proxies,
                                             ask,
                                             flush,
                                             {predict_all<Cells>, run<Cells, false>},
                                             {predict_all<Cells>, run<Cells, true>},
                                             {predict_all<Lists>, run<Lists, false>},
                                             {predict_all<Lists>, run<Lists, true>},
                                             Kernels::ask_generally,
                                             &table::kernels};
