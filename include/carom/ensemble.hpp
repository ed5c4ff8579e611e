// Many scenes that are stepped together, with arrays of actions in, and states and events out.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "carom/batch.hpp"

namespace carom {

// Each *copy* has the bits of a Simulation that is given the same steps and actions, on any number of
// threads. An array has a row for each copy. In a row of states, a disk's column is its number, and is NaN
// while the disk is not in that copy.
class Ensemble {
 public:
  // Whom an action is for. A disk that is not in a copy is passed over there, whatever its values.
  struct Targets {
    std::optional<std::vector<std::uint32_t>> disks = {};  // their numbers; absent: every column
    std::vector<std::uint8_t> copies = {};                 // a mask; empty: all
  };

  // Copy k is the scene with the seed `first_seed` + k. The options' threads share the copies. Throws
  // InputError, naming the scene.
  Ensemble(Scene scene, std::size_t count, std::uint64_t first_seed = 0, const Options& options = defaults());
  // These keep their own seeds until they are reset.
  explicit Ensemble(std::vector<Scene> scenes, const Options& options = defaults());
  Ensemble(const Ensemble& other);
  Ensemble& operator=(const Ensemble& other);
  Ensemble(Ensemble&& other) noexcept;
  Ensemble& operator=(Ensemble&& other) noexcept;
  ~Ensemble();

  // An ensemble is made for long loops, so it records no changes.
  static Options defaults() { return {.record_changes = false}; }

  // Each of these is one change to each copy, with a value for each of the targets' disks. They throw
  // InputError, and change nothing, for a bad value.
  void set_velocities(std::span<const Vec2> velocities, Targets targets);
  void apply_impulses(std::span<const Vec2> impulses, Targets targets);
  void strike(std::span<const Vec2> velocities, std::span<const Vec2> tips, Targets targets);
  // Any change, as Simulation::change_all(), to one copy.
  void change(std::size_t copy, const std::vector<Change::Action>& actions);

  // Runs every copy on, and appends its events to `events` if there is one, copy by copy. If some cannot go
  // on, the others still take their step, and then this throws CannotGoOn. Those stay stuck until they are
  // reset.
  void advance(double duration, std::vector<BatchEvent>* events = nullptr);
  // Starts the copies of a mask afresh. Each takes a seed above all that have been used, unless `seeds` has
  // one for each.
  void reset(std::span<const std::uint8_t> mask, std::span<const std::uint64_t> seeds = {});

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::size_t columns() const;  // it grows as disks are added
  // These are valid until the next call. Two are not const, since actions wait until they are needed.
  [[nodiscard]] std::span<const Vec2> positions() const;
  [[nodiscard]] std::span<const Vec2> velocities();
  [[nodiscard]] const Simulation& operator[](std::size_t copy);
  [[nodiscard]] bool is_stuck(std::size_t copy) const;
  // Absent for a scene that has its own.
  [[nodiscard]] std::optional<std::uint64_t> seed(std::size_t copy) const;

 private:
  class Copies;
  std::unique_ptr<Copies> copies_;
};

}  // namespace carom
