// The entry points of the fast engines' hot code, which fast/kernels compiles once for each instruction set.
#pragma once

#include <array>
#include <cstdint>

namespace carom {

class NeighbourSearch;
struct PairQuery;
struct PairTableKernels;
struct Predictor;
struct WaveKernels;

// Why the event loop has returned. It leaves an event over for the engine if that is a hit on a free wall, or
// may be simultaneous with another.
enum class Halt { out_of_steps, arrived, end_of_round, left_over };

// An event loop. It is compiled for one class of search, and must be given an object of that class.
struct Loop {
  // Makes all predictions at the start of a round.
  void (*predict_all)(NeighbourSearch& search);
  // Takes events up to a time, counting `steps` down.
  Halt (*run)(Predictor& predictor, NeighbourSearch& search, double until, std::uint64_t& steps);
};

// How candidate pairs become events in the calendar.
struct PairKernels {
  void (*test_pairs)(Predictor& predictor, const PairQuery& query);
  void (*flush)(Predictor& predictor);
  bool uses_proxies;
};

struct InstructionSet {
  const char* name;
  PairKernels for_hard_disks;
  PairKernels for_the_general_loop;
  PairKernels for_a_table;
  // The loops for hard disks. The first of each is for straight flights, and the second for gravity.
  std::array<Loop, 2> cells;
  std::array<Loop, 2> lists;
  const PairTableKernels* pair_table;  // for the small engine
  const WaveKernels* waves;            // null without vectors
};

}  // namespace carom
