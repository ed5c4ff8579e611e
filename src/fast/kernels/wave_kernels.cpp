// Compiles the stages of a wave for each instruction set.
#ifdef CAROM_SIMD
#include <bit>
#include <cstring>

#include "fast/waves/stages.hpp"

#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast/kernels/wave_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_WASM || \
    (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)
HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace waves {
// clang-format off
#include "fast/kernels/lanes-inl.hpp"
#include "fast/kernels/body_lanes-inl.hpp"
#include "fast/kernels/wave_proxies-inl.hpp"
#include "fast/kernels/wave_filter-inl.hpp"
#include "fast/kernels/wave_collisions-inl.hpp"
// clang-format on

// In WebAssembly the queue's narrow phase is scalar, so waves gain more there than with other vectors of that
// length.
inline constexpr double relative_cost =
    float_lanes == 16 ? 1 : (float_lanes == 8 || HWY_TARGET == HWY_WASM ? 1.15 : 1.4);

template <bool has_radii>
void filter(const Rows& rows, PairSearch& search, std::size_t first, std::size_t end) {
  find_rectangles<has_radii>(rows, search, first, end);
  find_strips(rows, search);
  filter_strips<has_radii>(rows, search);
  list_pairs(search);
}

inline void find_pairs(const World& world, const Rows& rows, PairSearch& search, std::size_t first,
                       std::size_t end) {
  (rows.sizes.empty() ? filter<false> : filter<true>)(rows, search, first, end);
  (world.falls() ? time_pairs<true> : time_pairs<false>)(world, rows, search);
}

inline void collide_any(World& world, const RoundFrame& frame, History::Steps& steps, std::size_t first,
                        std::vector<std::uint32_t>& odd) {
  (world.falls() ? collide<true> : collide<false>)(world, frame, steps, first, odd);
}
}  // namespace waves

extern const WaveKernels wave_kernels{waves::slots_in_a_strip, waves::relative_cost, waves::find_cells,
                                      waves::make_proxies,     waves::find_pairs,    waves::collide_any};
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
