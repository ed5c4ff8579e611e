// What the ways of finding neighbours share: they name candidates, and this turns them into events.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/fast/calendar.hpp"
#include "engine/fast/forecast.hpp"
#include "engine/world.hpp"

namespace carom {

// An exit is taken a hair early, so that a collision just beyond it cannot be rounded to an earlier time.
inline constexpr double a_hair_early = 1 - 0x1p-50;

struct Predictor {
  World& world;
  Kernels kernels;
  Forecast forecast;
  Calendar calendar{world.state().size(), forecast};
  std::uint64_t candidates = 0;  // asked in this round

  Predictor(World& world, const std::string& instruction_set)
      : world(world), kernels(choose_kernels(instruction_set, world.falls())) {
    forecast.bodies = world.state().bodies.data();
    forecast.shifts = world.shifts().data();
    forecast.gravity = world.gravity();
  }

  [[nodiscard]] const Body& body(std::uint32_t disk) const { return forecast.bodies[disk]; }

  // For links that are already padded and no more than a batch.
  void ask_batch(std::uint32_t disk, const Link* links, std::size_t count, bool with_images) {
    candidates += count;
    (with_images ? kernels.with_images : kernels.plain)(forecast, disk, links, count);
  }

  // `links` must have room for Forecast::widest_vector more.
  void ask(std::uint32_t disk, Link* links, std::size_t count, bool with_images) {
    std::fill_n(links + count, Forecast::widest_vector, link_to(disk));
    for (; count > Forecast::longest_batch; count -= Forecast::longest_batch) {
      ask_batch(disk, links, Forecast::longest_batch, with_images);
      links += Forecast::longest_batch;
      calendar.absorb();
    }
    ask_batch(disk, links, count, with_images);
  }

  // At the start of a round each pair is asked once, by its lower disk.
  void ask_higher(std::uint32_t disk, Link* links, std::size_t count, bool with_images) {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < count; ++place) {
      const Link link = links[place];
      links[kept] = link;
      kept += index_of(link) > disk ? 1 : 0;
    }
    ask(disk, links, kept, with_images);
  }

  void add(const Event& event) { forecast.add(event.time, event.disk, event.other, event.target); }
  void add_exit(std::uint32_t disk, double time, double now, std::uint32_t side = 0) {
    forecast.add(std::max(time * a_hair_early, now), disk, link_to(disk), target(Kind::exit, side));
  }
};

}  // namespace carom
