// The fast engine's loop for a world that is not simple: with a table, wells, bonds,
// disks that pass through each other, or disks that come and go. The calendar and the lists are the same, but
// pairs are asked by another kernel.
#include "fast/lists/lists.hpp"
#include "fast/loop/loop.hpp"
#include "fast/trees/trees.hpp"

namespace carom {
namespace general {

template <bool falling>
struct Kernels {
  static void ask(Predictor& predictor, const PairQuery& query) { predictor.ask_generally(predictor, query); }

  template <class Neighbours>
  static void take_step(Predictor& predictor, Neighbours& lists, const Event& event) {
    predictor.now = event.time;
    if (event.type() == EventType::exit) return lists.template exit<Kernels, falling>(event.disk, 0);
    predictor.hook == nullptr ? predictor.world.apply_alone(event) : predictor.hook->apply(event);
    const std::uint32_t other = index_of(event.other);
    predictor.calendar.mark_changed(event.disk, other);
    if (is_vacant(predictor.bodies[event.disk])) return lists.drop(event.disk);
    if (other == event.disk) return lists.after_own_event(event.disk, crosses_an_edge(event));
    lists.template after_collision<Kernels, falling>(event.disk);
    predictor.flush_if_full();
    predictor.asked_already = link_back(event.disk, event.other);
    lists.template after_collision<Kernels, falling>(other);
    predictor.asked_already = no_link;
  }

  static void prefetch_candidate(const Predictor& predictor, Link link) {
    prefetch(&predictor.bodies[index_of(link)]);
  }
};

template <bool falling>
constexpr Loop<Lists> loop{[](Lists& lists) { lists.predict_all<Kernels<falling>>(); },
                           run_loop<Kernels<falling>, falling, Lists>};

void flush(Predictor& predictor) { predictor.calendar.absorb(); }

constexpr InstructionSet entry_points{"off", false,       Kernels<false>::ask, flush,  {},
                                      {},    loop<false>, loop<true>,          nullptr};

}  // namespace general

const InstructionSet& general_instruction_set() { return general::entry_points; }

const Loop<Trees>& trees_loop() {
  static constexpr Loop<Trees> loop{[](Trees& trees) { trees.predict_all(); },
                                    run_loop<general::Kernels<false>, false, Trees>};
  return loop;
}

}  // namespace carom
