// Many growing lists, in chunks from one pool. A freed chunk is the next one used, while it is
// still in the cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"

namespace carom {

template <class Item>
class ChunkedLists {
 public:
  static constexpr std::size_t chunk_bytes = 1024;
  static constexpr std::size_t items_per_chunk = (chunk_bytes - 16) / sizeof(Item);

  ChunkedLists() = default;
  ChunkedLists(const ChunkedLists&) = delete;
  ChunkedLists& operator=(const ChunkedLists&) = delete;
  ~ChunkedLists() {
    for (const auto& [chunks, count] : blocks_) LargeAllocator<Chunk>().deallocate(chunks, count);
  }

  void reset(std::size_t lists) {
    for (Item* tail : tails_) {
      for (Chunk* chunk = chunk_of(tail); chunk != nullptr;) release(std::exchange(chunk, chunk->previous));
    }
    tails_.assign(lists, nullptr);
  }

  // Returns where it has put the item.
  Item* add(std::size_t list, const Item& item) { return &(*grow(tails_[list]) = item); }

  // Calls write(index, place) to put an item in each of the lists named.
  template <class Write>
  void add_all(std::size_t count, const std::int32_t* lists, Write write) {
    Item** const tails = tails_.data();
    for (std::size_t index = 0; index < count; ++index) write(index, grow(tails[lists[index]]));
  }

  [[nodiscard]] bool is_empty(std::size_t list) const { return tails_[list] == nullptr; }

  // Empties a list, passing its items to `take` a chunk at a time. `take` may add to other lists.
  template <class Take>
  void drain(std::size_t list, Take take) {
    const Item* tail = std::exchange(tails_[list], nullptr);
    for (Chunk* chunk = chunk_of(tail); chunk != nullptr; tail = nullptr) {
      if (chunk->previous != nullptr) {
#pragma GCC unroll 16
        for (std::size_t byte = 0; byte < chunk_bytes; byte += 64)
          prefetch(reinterpret_cast<const char*>(chunk->previous) + byte);
      }
      take(tail != nullptr ? std::span<const Item>(chunk->items.data(), tail)
                           : std::span<const Item>(chunk->items));
      release(std::exchange(chunk, chunk->previous));
    }
  }

  [[nodiscard]] std::size_t bytes_in_use() const { return chunks_in_use_ * chunk_bytes; }

 private:
  struct alignas(chunk_bytes) Chunk {
    Chunk* previous;
    alignas(16) std::array<Item, items_per_chunk> items;
  };
  static_assert(sizeof(Chunk) == chunk_bytes && 16 + items_per_chunk * sizeof(Item) == chunk_bytes);

  static Chunk* chunk_of(const Item* tail) {
    if (tail == nullptr) return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<Chunk*>((reinterpret_cast<std::uintptr_t>(tail) - 1) / chunk_bytes * chunk_bytes);
  }

  Item* grow(Item*& tail) {
    Item* place = tail;
    // A chunk ends on a multiple of its size, so this finds both a full list and an empty one.
    if (reinterpret_cast<std::uintptr_t>(place) % chunk_bytes == 0) [[unlikely]]
      place = add_chunk(chunk_of(place));
    tail = place + 1;
    return place;
  }

  void release(Chunk* chunk) {
    chunk->previous = free_;
    free_ = chunk;
    --chunks_in_use_;
  }

  [[gnu::noinline]] Item* add_chunk(Chunk* previous) {
    Chunk* chunk = free_;
    if (chunk != nullptr) {
      free_ = chunk->previous;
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
    chunk->previous = previous;
    return chunk->items.data();
  }

  std::vector<Item*> tails_;  // where each list's next item goes
  std::vector<std::pair<Chunk*, std::size_t>> blocks_;
  std::size_t fresh_ = 0;  // chunks handed out from the last block
  Chunk* free_ = nullptr;
  std::size_t chunks_in_use_ = 0;
};

}  // namespace carom
