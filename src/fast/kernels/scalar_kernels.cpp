// The fast engine without vector instructions: every candidate gets the exact test at once.
#include "fast/cells/cells.hpp"
#include "fast/kernels/kernels.hpp"
#include "fast/lists/lists.hpp"
#include "fast/loop/loop.hpp"
#include "fast/small/pair_table.hpp"

namespace carom {
namespace scalar {

struct Kernels : AnyKernels {
  static constexpr const char* name = "off";
  static constexpr bool uses_proxies = false;
  static constexpr const WaveKernels* waves = nullptr;

  template <bool falling>
  static void test_each(Predictor& predictor, const PairQuery& query) {
    const Body self = predictor.bodies[query.disk];
    const World& world = predictor.world;
    for (const Link link : std::span(query.links, query.count)) {
      const double time = meeting_time<falling>(self, predictor.bodies[index_of(link)],
                                                world.shifts()[image_of(link)], world.gravity());
      if (time != never && time >= predictor.buffer.start)
        predictor.buffer.add(time, query.disk, link, target(EventType::pair));
    }
  }

  static void test_pairs(Predictor& predictor, const PairQuery& query) {
    if (predictor.world.falls()) return test_each<true>(predictor, query);
    test_each<false>(predictor, query);
  }
  static void prepare_row(const Predictor& /*predictor*/, CellRow& /*row*/) {}
  static void test_row(Predictor& predictor, const CellRow& row, const CellRow& above) {
    if (needs_general_loop(predictor.world)) return test_runs<AnyKernels>(predictor, row, above);
    test_runs<Kernels>(predictor, row, above);
  }
  template <class RunKernels>
  static void test_runs(Predictor& predictor, const CellRow& row, const CellRow& above) {
    for (auto [index, end] = row.in_the_box(); index < end; ++index) {
      for (const auto& [others, run] :
           {std::pair(&row, row.after(index)), std::pair(&above, above.around(row.cells[index]))}) {
        predictor.test_padded<RunKernels>(index_of(row.links[index]), &others->links[run.first],
                                          run.end - run.first, true, no_link);
        predictor.flush_if_full();
      }
    }
  }
  static void test_generally(Predictor& predictor, const PairQuery& query) {
    for (const Link link : std::span(query.links, query.count)) predictor.test_exactly(query.disk, link);
  }
  static void solve_pending(Predictor& /*predictor*/) {}
  template <bool falling>
  static void note_change(Predictor& /*predictor*/, std::uint32_t /*disk*/) {}
};

inline constexpr std::size_t table_lanes = 2;
#include "fast/kernels/pair_table-inl.hpp"
#include "fast/kernels/table_phase-inl.hpp"
// It names the kernels above.
#include "fast/kernels/entry_points-inl.hpp"

}  // namespace scalar

const InstructionSet& scalar_instruction_set() { return scalar::entry_points; }

}  // namespace carom
