// The pair test for one disk against many: in vectors, compiled once per instruction set, and without.
#include <algorithm>
#include <vector>

#include "carom/simulation.hpp"
#include "engine/fast/forecast.hpp"

#ifdef CAROM_SIMD
// The kernel needs vectors of two or four doubles. Processors with AVX-512 run the AVX2 one.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3_DL | HWY_AVX3 | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/fast/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/fast/vector_kernel-inl.hpp"
#endif

#if !defined(CAROM_SIMD) || HWY_ONCE
namespace carom {
namespace {

template <bool falling>
void predict_one_by_one(Forecast& forecast, std::uint32_t disk, const Link* links, std::size_t count) {
  const Body self = forecast.bodies[disk];
  for (std::size_t place = 0; place < count; ++place) {
    const Link link = links[place];
    const double time = meeting_time<falling>(self, forecast.bodies[index_of(link)],
                                              forecast.shifts[image_of(link)], forecast.gravity);
    forecast.add(time, disk, link, target(Kind::pair));
  }
}

struct InstructionSet {
  std::string name;
  Kernels (*kernels)(bool falling);
};

Kernels scalar_kernels(bool falling) {
  const Kernel kernel = falling ? predict_one_by_one<true> : predict_one_by_one<false>;
  return {kernel, kernel};
}

const std::vector<InstructionSet>& available() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found;
#ifdef CAROM_SIMD
    [[maybe_unused]] const auto supported = hwy::SupportedTargets();
#if HWY_TARGETS & HWY_AVX2
    if ((supported & HWY_AVX2) != 0) found.push_back({"avx2", N_AVX2::vector_kernels});
#endif
#if HWY_TARGETS & HWY_SSE4
    if ((supported & HWY_SSE4) != 0) found.push_back({"sse4", N_SSE4::vector_kernels});
#endif
#if (HWY_TARGETS & HWY_NEON) && HWY_ARCH_ARM_A64
    if ((supported & HWY_NEON) != 0) found.push_back({"neon", N_NEON::vector_kernels});
#endif
#endif
    found.push_back({"off", scalar_kernels});
    return found;
  }();
  return sets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const InstructionSet& set : available()) names.push_back(set.name);
  return names;
}

Kernels choose_kernels(const std::string& instruction_set, bool falling) {
  const auto named = [&](const InstructionSet& set) { return set.name == instruction_set; };
  return std::find_if(available().begin(), available().end(), named)->kernels(falling);
}

}  // namespace carom
#endif
