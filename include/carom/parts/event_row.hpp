// An event as one row of numbers, for other languages.
#pragma once

#include "carom/results.hpp"

namespace carom {

// Of `second`, `wall` and `obstacle`, one at most says what the disk `first` met, and the others are −1.
struct EventRow {
  double time = 0;
  std::int32_t first = 0;
  std::int32_t second = -1;
  std::int32_t wall = -1;
  std::int32_t obstacle = -1;
  Vec2 position1, position2;
  Vec2 before1, before2;
  Vec2 after1, after2;
  Vec2 offset = {};  // as in Collision
  double mass1 = 0;
  double mass2 = 0;
  std::int32_t with = 0;  // a Collision::With
  std::int32_t reaction = -1;
  std::int64_t group = 0;  // Collision::group_number()
  std::array<Spin, 2> spins_before{};
  std::array<Spin, 2> spins_after{};
};

EventRow row_of(const Collision& collision);

}  // namespace carom
