// The compiled kernels and loops, from which an engine picks.
#pragma once

#include <string>
#include <vector>

#include "fast/loop/instruction_set.hpp"

namespace carom {

// The sets that this build can use on this machine, best first.
std::vector<std::string> instruction_set_names();
// One of those. Any other name gets the best of them: "auto", or a set that another rank of an
// MPI job has and this machine lacks. All sets give the same bits.
const InstructionSet& instruction_set_named(const std::string& name);
const InstructionSet& scalar_instruction_set();

// The general loop serves every instruction set, since it reaches its kernels through the Predictor.
Loop general_loop_for_lists(bool accelerates);
Loop general_loop_for_cells(const InstructionSet& instructions);  // on a table
Loop general_loop_for_trees();

}  // namespace carom
