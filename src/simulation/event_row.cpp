#include "carom/parts/event_row.hpp"

namespace carom {

EventRow row_of(const Collision& collision) {
  const Party& first = collision.first;
  const Party& second = collision.second;
  const auto number_if = [&](bool applies) { return applies ? std::int32_t(second.number) : -1; };
  return {.time = collision.time,
          .first = std::int32_t(first.number),
          .second = number_if(collision.has_two_disks()),
          .wall = number_if(collision.with == Collision::With::wall),
          .obstacle = number_if(collision.with == Collision::With::obstacle ||
                                collision.with == Collision::With::absorber),
          .position1 = first.position,
          .position2 = second.position,
          .before1 = first.velocity_before,
          .before2 = second.velocity_before,
          .after1 = first.velocity_after,
          .after2 = second.velocity_after,
          .offset = collision.offset,
          .mass1 = first.mass,
          .mass2 = second.mass,
          .with = std::int32_t(collision.with),
          .reaction = collision.reaction ? std::int32_t(collision.reaction->number) : -1,
          .group = std::int64_t(collision.group_number()),
          .spins_before = collision.details ? collision.details->spins_before : std::array<Spin, 2>(),
          .spins_after = collision.details ? collision.details->spins_after : std::array<Spin, 2>()};
}

}  // namespace carom
