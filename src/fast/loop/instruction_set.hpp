// The fast engine's hot code, compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace carom {

struct Predictor;
struct PairQuery;
class Cells;
class Lists;
struct PairTableKernels;

enum class Halt { out_of_steps, arrived, end_of_round, left_over };

// The event loop for one way of finding neighbours.
template <class Neighbours>
struct Loop {
  void (*predict_all)(Neighbours& neighbours);
  Halt (*run)(Predictor& predictor, Neighbours& neighbours, double until, std::uint64_t& steps);
};

struct InstructionSet {
  const char* name;
  bool uses_proxies;
  void (*ask)(Predictor& predictor, const PairQuery& query);
  void (*flush)(Predictor& predictor);
  Loop<Cells> cells;
  Loop<Cells> falling_cells;
  Loop<Lists> lists;
  Loop<Lists> falling_lists;
  void (*ask_generally)(Predictor& predictor, const PairQuery& query);  // for the general loop
  const PairTableKernels* pair_table = nullptr;                         // for the small engine
};

// Those that this build can use on this machine, best first.
std::vector<std::string> instruction_set_names();
// `name` is one of those.
const InstructionSet& instruction_set_named(const std::string& name);
const InstructionSet& scalar_instruction_set();
// For a world that is not simple. It has no loop for cells.
const InstructionSet& general_instruction_set();

}  // namespace carom
