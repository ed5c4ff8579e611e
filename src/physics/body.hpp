// A disk as the engines store it, its free flight, and when it meets another.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "carom/collision.hpp"

namespace carom {

// Which periodic copy of a disk is meant. Two bits an axis: 1 is a period further on, 2 a period back.
using Image = std::uint32_t;
inline constexpr int image_bits = 4;
inline constexpr Image image_mask = (1U << image_bits) - 1;

constexpr Image image_along(int axis, int periods) {
  return periods == 0 ? 0 : (periods > 0 ? 1U : 2U) << (2 * axis);
}
constexpr Image opposite(Image image) { return (image & 0b0101U) << 1U | (image & 0b1010U) >> 1U; }

// A disk's index and an image of it, in one word.
using Link = std::uint32_t;
inline constexpr Link no_link = ~Link{0};

constexpr Link link_to(std::uint32_t index, Image image = 0) { return index << image_bits | image; }
constexpr std::uint32_t index_of(Link link) { return link >> image_bits; }
constexpr Image image_of(Link link) { return link & image_mask; }
// How the disk at the far end of `link` names the disk `from`.
constexpr Link link_back(std::uint32_t from, Link link) { return link_to(from, opposite(image_of(link))); }

// A disk as of its own last event. Nothing but its events and the end of an epoch writes it.
struct alignas(64) Body {
  Vec2 position;
  Vec2 velocity;
  double time = 0;
  double radius = 0;
  double mass = 0;
  Link partner = no_link;    // the other disk of that event, if there was one
  std::uint32_t events = 0;  // its own count, which keys its random numbers
};

struct Motion {
  Vec2 position;
  Vec2 velocity;
};

// `falling` says whether there is gravity; it is a template argument to keep the test out of hot loops.
template <bool falling>
Motion motion_at(const Body& body, double time, Vec2 gravity) {
  const double flight = time - body.time;
  if constexpr (falling) {
    return {body.position + (body.velocity + gravity * (0.5 * flight)) * flight,
            body.velocity + gravity * flight};
  } else {
    return {body.position + body.velocity * flight, body.velocity};
  }
}

inline Motion motion_at(const Body& body, double time, Vec2 gravity) {
  return gravity == Vec2{} ? motion_at<false>(body, time, gravity) : motion_at<true>(body, time, gravity);
}

// A closing speed under this share of the speeds involved may be rounding alone.
inline constexpr double rounding_share = 0x1p-48;

inline double taxicab_length(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

// When `first` meets the copy of `second` that is moved by `shift`, or `never`. It depends on the two
// stored states alone, and swapping the disks only flips signs, so every engine gets the same bits whenever
// and from whichever side it asks. Both disks fall alike, so their relative motion is straight under
// gravity too.
template <bool falling>
double meeting_time(const Body& first, const Body& second, Vec2 shift, Vec2 gravity) {
  const double start = std::max(first.time, second.time);
  const Motion one = motion_at<falling>(first, start, gravity);
  const Motion two = motion_at<falling>(second, start, gravity);
  const Vec2 offset = (two.position - one.position) + shift;
  const Vec2 velocity = two.velocity - one.velocity;
  const double delay = time_to_contact(offset, velocity, first.radius + second.radius);
  if (delay == 0) {
    const double speeds = taxicab_length(one.velocity) + taxicab_length(two.velocity);
    if (-dot(offset, velocity) <= rounding_share * taxicab_length(offset) * speeds) return never;
  }
  return start + delay;
}

}  // namespace carom
