// The event loop for all that the loops for hard disks do not allow (tuning/allowed.hpp): a table, wells,
// bonds, disks that pass through each other, and disks that come and go. The calendar and the neighbour
// searches are the same, but only a table has a broad phase, and each event goes through the world's full
// rules.
#include "fast/cells/cells.hpp"
#include "fast/kernels/kernels.hpp"
#include "fast/lists/lists.hpp"
#include "fast/loop/loop.hpp"
#include "fast/trees/trees.hpp"

namespace carom {
namespace {

template <bool falling>
struct GeneralKernels : AnyKernels {
  static void prefetch_columns(const Predictor& predictor, std::uint32_t disk) {
    if (!falling || !predictor.world.features().has(Feature::table)) return;
    const State& state = predictor.world.state();
    prefetch(&state.column<Acceleration>()[disk]);
    prefetch(&state.column<FlightTimer>()[disk]);
    prefetch(&state.column<DiskSpin>()[disk]);
  }

  template <class Neighbours>
  static void take_step(Predictor& predictor, Neighbours& neighbours, const Event& event) {
    predictor.now = event.time;
    if (is_a_reminder(event)) {
      if (!is_vacant(predictor.bodies[event.disk])) predictor.test_exactly(event.disk, event.other);
      return;
    }
    if (event.type() == EventType::exit)
      return neighbours.template exit<GeneralKernels, falling>(event.disk, event.which());
    if (predictor.hook == nullptr) {
      apply_alone(predictor.world, event);
    } else {
      predictor.hook->apply(event);
    }
    const std::uint32_t other = index_of(event.other);
    predictor.calendar.mark_changed(event.disk, other);
    if constexpr (requires { neighbours.drop(event.disk); }) {  // cells do not allow disks to go
      if (is_vacant(predictor.bodies[event.disk])) return neighbours.drop(event.disk);
    }
    if (predictor.proxies) predictor.proxies->update(event.disk);
    if (other == event.disk) return neighbours.after_own_event(event.disk, event.is_crossing());
    if (predictor.proxies) predictor.proxies->update(other);
    neighbours.template after_collision<GeneralKernels, falling>(event.disk);
    predictor.flush_if_full();
    predictor.already_tested = link_back(event.disk, event.other);
    neighbours.template after_collision<GeneralKernels, falling>(other);
    predictor.already_tested = no_link;
  }
};

}  // namespace

Loop general_loop_for_lists(bool accelerates) {
  return {[](NeighbourSearch& lists) { static_cast<Lists&>(lists).predict_all<AnyKernels>(); },
          accelerates ? run_loop<GeneralKernels<true>, true, Lists>
                      : run_loop<GeneralKernels<false>, false, Lists>};
}

// The start of a round is that of hard disks, since it leaves its pairs to the Predictor's narrow phase.
Loop general_loop_for_cells(const InstructionSet& instructions) {
  return {instructions.cells[1].predict_all, run_loop<GeneralKernels<true>, true, Cells>};
}

Loop general_loop_for_trees() {
  return {[](NeighbourSearch& trees) { static_cast<Trees&>(trees).predict_all(); },
          run_loop<GeneralKernels<false>, false, Trees>};
}

}  // namespace carom
