// A scene's rules for kinds as tables, and what it does to a disk to take a kind.
#pragma once

#include <vector>

#include "dynamics/state/state.hpp"
#include "physics/contact.hpp"

namespace carom {

class KindRules {
 public:
  // A reaction that is open to some disks, with the kinds that they would take, in their own order.
  struct Channel {
    Collision::Reacted reaction;
    std::array<KindIndex, 2> to{};
  };
  // All that holds between two kinds.
  struct PairLaw {
    Material material;
    bool collides = true;
    bool sticks = false;
    Well well = {};
    std::vector<Channel> channels = {};
    std::array<double, 2> radii{};  // of the core and of the well, in contact distances; 0 for none
    double elastic_below = 0;       // a collision with less energy is elastic, and no reaction
  };

  explicit KindRules(const Scene& scene);

  [[nodiscard]] const PairLaw& between(KindIndex one, KindIndex other) const {
    return laws_[one * size_ + other];
  }
  // What a reaction of one disk makes of it; 0 if it removes it.
  [[nodiscard]] KindIndex product_of(std::uint16_t reaction) const { return products_[reaction]; }
  [[nodiscard]] KindIndex emitted_by(std::uint32_t source) const { return of_sources_[source]; }

  // At the state's present time. A disk that keeps its kind keeps its timer.
  void give_kind(State& state, std::uint32_t disk, KindIndex kind) const;
  void set_reaction_timer(State& state, std::uint32_t disk) const;

 private:
  void add_pair_rule(const Scene& scene, const PairRule& pair);
  void add_reaction(const Scene& scene, std::uint32_t number);

  std::size_t size_;  // the number of kinds, with "none"
  std::vector<PairLaw> laws_;
  std::vector<std::vector<std::uint16_t>> lone_reactions_;  // by kind; empty if there are no reactions
  std::vector<KindIndex> products_;
  std::vector<KindIndex> of_sources_;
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
void set_thermostat_timer(State& state, std::uint32_t disk);

// Gives new disks their kinds, and sets the timers that are unset.
void settle_kinds_and_timers(State& state);

}  // namespace carom
