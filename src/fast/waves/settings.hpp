// What a caller may set of the wave engine, and learn about its work. Neither changes a bit.
#pragma once

#include <cstdint>
#include <optional>

namespace carom {

struct WaveSettings {
  // With fewer disks a wave holds too few events to fill its vectors.
  std::uint32_t fewest_disks = 700;
  // The rest are for tests, which set what the engine would never choose.
  bool stays_at_any_cost = false;
  std::optional<double> events_per_wave = std::nullopt;  // for each disk
  std::optional<double> skin = std::nullopt;             // in diameters
  std::optional<double> row_height = std::nullopt;       // likewise
};

// Each turn of the queue is twice as long as the last, so a scene that never suits waves loses ever less by
// trying them.
struct QueueTurns {
  std::uint64_t effort_left = 0;  // of the present one
  std::uint64_t next = 64;        // effort per disk
};

struct WaveCounts {
  std::uint64_t rounds = 0;
  std::uint64_t waves = 0;
  std::uint64_t searches = 0;
  std::uint64_t strips = 0;
  std::uint64_t exact_tests = 0;
  std::uint64_t audits = 0;
  std::uint64_t undone = 0;
  std::uint64_t serial_steps = 0;
  std::uint64_t wrong_guesses = 0;
  std::uint64_t turns_of_the_queue = 0;
};

}  // namespace carom
