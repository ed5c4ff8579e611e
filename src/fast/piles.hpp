// Many growing lists of events, in chunks from one pool. A freed chunk is the next one used, while it is
// still in the cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "dynamics/event.hpp"

namespace carom {

class Piles {
 public:
  static constexpr std::size_t chunk_bytes = 1024;
  static constexpr std::size_t events_per_chunk = (chunk_bytes - 16) / sizeof(Event);

  Piles() = default;
  Piles(const Piles&) = delete;
  Piles& operator=(const Piles&) = delete;
  ~Piles() {
    for (const auto& [chunks, count] : blocks_) LargeAllocator<Chunk>().deallocate(chunks, count);
  }

  void reset(std::size_t piles) {
    for (Event* top : tops_) {
      for (Chunk* chunk = chunk_under(top); chunk != nullptr;) release(std::exchange(chunk, chunk->below));
    }
    tops_.assign(piles, nullptr);
  }

  void add(std::size_t pile, const Event& event) { *grow(tops_[pile]) = event; }

  // Calls write(index, place) to put an event on each of the piles named.
  template <class Write>
  void add_all(std::size_t count, const std::int32_t* piles, Write write) {
    Event** const tops = tops_.data();
    for (std::size_t index = 0; index < count; ++index) write(index, grow(tops[piles[index]]));
  }

  [[nodiscard]] bool is_empty(std::size_t pile) const { return tops_[pile] == nullptr; }

  // Empties a pile, passing its events to `take` a chunk at a time. `take` may add to other piles.
  template <class Take>
  void drain(std::size_t pile, Take take) {
    const Event* top = std::exchange(tops_[pile], nullptr);
    for (Chunk* chunk = chunk_under(top); chunk != nullptr; top = nullptr) {
      if (chunk->below != nullptr) {
#pragma GCC unroll 16
        for (std::size_t byte = 0; byte < chunk_bytes; byte += 64)
          prefetch(reinterpret_cast<const char*>(chunk->below) + byte);
      }
      take(top != nullptr ? std::span<const Event>(chunk->events.data(), top)
                          : std::span<const Event>(chunk->events));
      release(std::exchange(chunk, chunk->below));
    }
  }

  [[nodiscard]] std::size_t bytes_in_use() const { return chunks_in_use_ * chunk_bytes; }

 private:
  struct alignas(chunk_bytes) Chunk {
    Chunk* below;
    alignas(16) std::array<Event, events_per_chunk> events;
  };
  static_assert(sizeof(Chunk) == chunk_bytes && 16 + events_per_chunk * sizeof(Event) == chunk_bytes);

  static Chunk* chunk_under(const Event* top) {
    if (top == nullptr) return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<Chunk*>((reinterpret_cast<std::uintptr_t>(top) - 1) / chunk_bytes * chunk_bytes);
  }

  Event* grow(Event*& top) {
    Event* place = top;
    // A chunk ends on a multiple of its size, so this finds both a full pile and an empty one.
    if (reinterpret_cast<std::uintptr_t>(place) % chunk_bytes == 0) [[unlikely]]
      place = add_chunk(chunk_under(place));
    top = place + 1;
    return place;
  }

  void release(Chunk* chunk) {
    chunk->below = free_;
    free_ = chunk;
    --chunks_in_use_;
  }

  [[gnu::noinline]] Event* add_chunk(Chunk* below) {
    Chunk* chunk = free_;
    if (chunk != nullptr) {
      free_ = chunk->below;
      prefetch(free_);
    } else {
      if (blocks_.empty() || fresh_ == blocks_.back().second) {
        const std::size_t count = std::clamp<std::size_t>(2 * fresh_, 16, 2048);
        blocks_.emplace_back(LargeAllocator<Chunk>().allocate(count), count);
        fresh_ = 0;
      }
      chunk = blocks_.back().first + fresh_++;
    }
    ++chunks_in_use_;
    chunk->below = below;
    return chunk->events.data();
  }

  std::vector<Event*> tops_;  // where each pile's next event goes
  std::vector<std::pair<Chunk*, std::size_t>> blocks_;
  std::size_t fresh_ = 0;  // chunks handed out from the last block
  Chunk* free_ = nullptr;
  std::size_t chunks_in_use_ = 0;
};

}  // namespace carom
