// The vectors of an instruction set, and what all kernels do with their lanes. This is included once for each
// instruction set, so it has no include guard.

using Floats = hn::ScalableTag<float>;
using Links = hn::RebindToUnsigned<Floats>;
using Blocks = hn::Repartition<std::conditional_t<HWY_TARGET == HWY_WASM, std::uint64_t, double>, Floats>;
inline constexpr std::size_t float_lanes = hn::MaxLanes(Floats{});

// For each mask of `lanes` lanes, the order of 32-bit words that brings the chosen lanes to the front.
// Highway's own Compress copies its table at every call when built with GCC 12.
template <std::size_t lanes>
alignas(32) constexpr auto packings = [] {
  std::array<std::array<std::int32_t, float_lanes>, 1U << lanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t next = 0;
    for (std::size_t word = 0; word < float_lanes; ++word) {
      if ((mask >> (word * lanes / float_lanes) & 1U) != 0)
        table[mask][next++] = static_cast<std::int32_t>(word);
    }
  }
  return table;
}();

#if HWY_TARGET == HWY_WASM
// Each is one instruction there, for which Highway 1.0 takes many.
HWY_INLINE std::uint32_t bits_of(Floats /*d*/, hn::Mask<Floats> mask) { return wasm_i32x4_bitmask(mask.raw); }

HWY_INLINE hn::Vec<Floats> at_most_zero(hn::Vec<Floats> values) {
  return {reinterpret_cast<decltype(values.raw)>(wasm_f32x4_pmin(values.raw, hn::Zero(Floats{}).raw))};
}

HWY_INLINE hn::Vec<Links> pack(Links /*d*/, hn::Vec<Links> values, std::uint32_t bits) {
  alignas(16) static constexpr auto bytes = [] {
    auto table = packings<float_lanes>;
    for (auto& order : table) {
      for (std::int32_t& word : order) word = 0x03020100 + 0x04040404 * word;
    }
    return table;
  }();
  return {wasm_i8x16_swizzle(values.raw, wasm_v128_load(bytes[bits].data()))};
}
#else
HWY_INLINE hn::Vec<Floats> at_most_zero(hn::Vec<Floats> values) {
  return hn::Min(values, hn::Zero(Floats{}));
}

template <class D>
HWY_INLINE std::uint32_t bits_of([[maybe_unused]] D d, hn::Mask<D> mask) {
#if HWY_TARGET == HWY_AVX3
  return mask.raw;
#else
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, mask, bits.data());
  return bits[0];
#endif
}

template <class D>
HWY_INLINE hn::Vec<D> pack([[maybe_unused]] D d, hn::Vec<D> values, std::uint32_t bits) {
#if HWY_TARGET == HWY_AVX3
  // Highway's clears the other lanes, and on AMD's processors that form waits for its register's last value.
  return {_mm512_mask_compress_epi32(values.raw, static_cast<__mmask16>(bits), values.raw)};
#else
  const auto order = hn::SetTableIndices(Links{}, packings<hn::MaxLanes(D{})>[bits].data());
  return hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(Links{}, values), order));
#endif
}
#endif

// Each 16-byte block of the vector has its own address, at(block). With a transposition, that is faster than
// a gather or a scatter.
template <std::size_t block = 0, class D, class At>
HWY_INLINE hn::Vec<D> gather_blocks(D d, At at) {
  constexpr std::size_t blocks = hn::MaxLanes(D{}) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (blocks == 1) {
    return hn::LoadU(d, reinterpret_cast<const hn::TFromD<D>*>(at(block)));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, gather_blocks<block + blocks / 2>(half, at), gather_blocks<block>(half, at));
  }
}
template <std::size_t block = 0, class D, class At>
HWY_INLINE void scatter_blocks(D d, hn::Vec<D> values, At at) {
  constexpr std::size_t blocks = hn::MaxLanes(D{}) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (blocks == 1) {
    hn::StoreU(values, d, reinterpret_cast<hn::TFromD<D>*>(at(block)));
  } else {
    const hn::Half<D> half;
    scatter_blocks<block>(half, hn::LowerHalf(half, values), at);
    scatter_blocks<block + blocks / 2>(half, hn::UpperHalf(half, values), at);
  }
}

// Reads a record of four words for each lane, at(lane), and sorts them into a vector for each word.
template <class D, class At>
HWY_INLINE std::array<hn::Vec<D>, 4> gather_fours(D d, At at) {
  const Blocks pairs;
  const auto records = [&](std::size_t lane) {
    return gather_blocks(d, [&](std::size_t block) { return at(4 * block + lane); });
  };
  const auto first = records(0), second = records(1), third = records(2), fourth = records(3);
  const auto early = hn::BitCast(pairs, hn::InterleaveLower(d, first, second));
  const auto more_early = hn::BitCast(pairs, hn::InterleaveLower(d, third, fourth));
  const auto late = hn::BitCast(pairs, hn::InterleaveUpper(d, first, second));
  const auto more_late = hn::BitCast(pairs, hn::InterleaveUpper(d, third, fourth));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, early, more_early)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, early, more_early)),
          hn::BitCast(d, hn::InterleaveLower(pairs, late, more_late)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, late, more_late))};
}
