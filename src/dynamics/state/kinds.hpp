// A scene's rules for kinds as tables, and what it does to a disk to take a kind.
#pragma once

#include <span>
#include <vector>

#include "dynamics/state/state.hpp"
#include "physics/random.hpp"

namespace carom {

class KindRules {
 public:
  // A reaction that is open to some disks, with the kinds that they would take in their own order.
  struct Way {
    std::uint16_t reaction = 0;
    std::array<KindIndex, 2> to{};
  };
  struct Meeting {
    double restitution = 1;
    bool collides = true;
    bool sticks = false;
    double friction = 0;
    double tangential_restitution = 0;
    Well well = {};
    std::vector<Way> ways = {};
    std::array<double, 2> radii{};  // of the core and of the well, in contact distances; 0 for none
    double plain_below = 0;         // a collision with less energy is elastic, and no reaction
  };

  KindRules() = default;
  explicit KindRules(const Scene& scene);

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Meeting& meeting(KindIndex one, KindIndex other) const {
    return meetings_[one * size_ + other];
  }
  // What a reaction of one disk makes of it; 0 if it removes it.
  [[nodiscard]] KindIndex product_of(std::uint16_t reaction) const { return products_[reaction]; }
  [[nodiscard]] std::span<const Way> ways_alone(KindIndex kind) const { return ways_alone_[kind]; }

  // At the state's present time. A disk that keeps its kind keeps its timer.
  void give_kind(State& state, std::uint32_t disk, KindIndex kind) const;
  void set_reaction_timer(State& state, std::uint32_t disk) const;

 private:
  std::size_t size_ = 0;
  std::vector<Meeting> meetings_;
  std::vector<std::vector<Way>> ways_alone_;
  std::vector<KindIndex> products_;
};

inline KindIndex kind_of(const State& state, std::uint32_t disk) {
  const LargeVector<DiskKind>& kinds = state.column<DiskKind>();
  return kinds.empty() ? 0 : kinds[disk].value;
}

// The numbers of a disk's latest event.
inline Random random_for(const State& state, std::uint32_t disk, Random::Purpose purpose) {
  return {state.surroundings.seed, purpose, state.tags[disk].number, state.bodies[disk].events};
}

// Counts a disk that takes a kind now, or with −1 one that leaves it.
void count_kind(State& state, KindIndex kind, double more);
void count_reaction(Totals& totals, std::uint32_t reaction);
void set_thermostat_timer(State& state, std::uint32_t disk);

// Gives new disks their kinds, and sets the timers that are unset.
void settle_kinds_and_timers(State& state);

}  // namespace carom
