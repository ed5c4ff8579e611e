// Compiles the vector kernels for each instruction set, and finds those that this processor has.
#include <vector>

#include "fast/kernels/kernels.hpp"

#ifdef CAROM_SIMD
#include "dynamics/state/wells.hpp"
#include "fast/cells/cells.hpp"
#include "fast/lists/lists.hpp"
#include "fast/loop/loop.hpp"
#include "fast/small/pair_table.hpp"

// These kernels take vectors of 128 or 256 bits. Only those of waves gain from AVX-512.
// All others are named by exclusion, since each release of Highway knows more.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast/kernels/instruction_sets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_WASM || \
    (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)
HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
// clang-format off
#include "fast/kernels/lanes-inl.hpp"
#include "fast/kernels/broad_phase-inl.hpp"
#include "fast/kernels/row_phase-inl.hpp"
#if HWY_TARGET == HWY_WASM
#include "fast/kernels/scalar_phase-inl.hpp"
#else
#include "fast/kernels/narrow_phase-inl.hpp"
#include "fast/kernels/well_phase-inl.hpp"
#endif
inline constexpr std::size_t table_lanes = float_lanes / 2;
#include "fast/kernels/pair_table-inl.hpp"
#include "fast/kernels/table_phase-inl.hpp"
// clang-format on

extern const WaveKernels wave_kernels;  // in wave_kernels.cpp

struct Kernels {
  static constexpr const WaveKernels* waves = &wave_kernels;
  static constexpr const char* name =
      HWY_TARGET == HWY_AVX2 ? "avx2"
                             : (HWY_TARGET == HWY_SSE4 ? "sse4" : (HWY_TARGET == HWY_WASM ? "wasm" : "neon"));
  static constexpr bool uses_proxies = true;

  static void test_pairs(Predictor& predictor, const PairQuery& query) {
    if (predictor.proxies->has_radii()) {
      if (query.has_images) return broad_phase<true, true>(predictor, query);
      return broad_phase<false, true>(predictor, query);
    }
    if (query.has_images) return broad_phase<true, false>(predictor, query);
    broad_phase<false, false>(predictor, query);
  }
  static void prepare_row(const Predictor& predictor, CellRow& row) { lay_out_row(*predictor.proxies, row); }
  static void test_row(Predictor& predictor, const CellRow& row, const CellRow& above) {
    if (predictor.proxies->has_radii()) return row_phase<true>(predictor, row, above);
    row_phase<false>(predictor, row, above);
  }
  static void test_generally(Predictor& predictor, const PairQuery& query) {
#if HWY_TARGET == HWY_WASM
    scalar_instruction_set().for_the_general_loop.test_pairs(predictor, query);
#else
    if (predictor.world.falls()) return well_phase<true>(predictor, query);
    well_phase<false>(predictor, query);
#endif
  }
  static void solve_pending(Predictor& predictor) {
    if (predictor.world.falls()) return narrow_phase<true>(predictor);
    narrow_phase<false>(predictor);
  }
  template <bool falling>
  static void note_change(Predictor& predictor, std::uint32_t disk) {
    predictor.proxies->update<falling>(disk, predictor.bodies[disk]);
  }
  static void prefetch_candidate(const Predictor& predictor, Link link) {
    prefetch(reinterpret_cast<const char*>(predictor.proxies->data()) + link);
  }
};

#include "fast/kernels/entry_points-inl.hpp"
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif

// For the applet this file is compiled twice, so that only the kernels hold vector instructions and a browser
// without those can still run the rest.
#if defined(__wasm__) && defined(CAROM_SIMD)
#if HWY_ONCE
extern const carom::InstructionSet* const carom_vector_kernels = &carom::N_WASM::entry_points;
#endif
#elif !defined(CAROM_SIMD) || HWY_ONCE
#ifdef __wasm__
extern const carom::InstructionSet* const carom_vector_kernels;
extern "C" [[clang::import_module("page"), clang::import_name("has_vectors")]] bool page_has_vectors();
#endif

namespace carom {
#if defined(CAROM_SIMD) && (HWY_TARGETS & HWY_AVX2)
namespace N_AVX3 {
extern const WaveKernels wave_kernels;
}
#endif
namespace {

const std::vector<const InstructionSet*>& available() {
  static const std::vector<const InstructionSet*> sets = [] {
    std::vector<const InstructionSet*> found;
#ifdef CAROM_SIMD
#if HWY_TARGETS & HWY_AVX2
    static InstructionSet widest = N_AVX2::entry_points;
    widest.name = "avx512";
    widest.waves = &N_AVX3::wave_kernels;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
      found.push_back(&widest);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
      found.push_back(&N_AVX2::entry_points);
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
      found.push_back(&N_SSE4::entry_points);
#endif
#if (HWY_TARGETS & HWY_NEON) && HWY_ARCH_ARM_A64
    found.push_back(&N_NEON::entry_points);
#endif
#endif
#ifdef __wasm__
    if (page_has_vectors()) found.push_back(carom_vector_kernels);
#endif
    found.push_back(&scalar_instruction_set());
    return found;
  }();
  return sets;
}

}  // namespace

std::vector<std::string> instruction_set_names() {
  std::vector<std::string> names;
  for (const InstructionSet* set : available()) names.emplace_back(set->name);
  return names;
}

const InstructionSet& instruction_set_named(const std::string& name) {
  for (const InstructionSet* set : available()) {
    if (set->name == name) return *set;
  }
  return *available().front();
}

}  // namespace carom
#endif
