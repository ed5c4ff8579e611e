// Some of a scene's disks, as a State of their own. They stay in order of index, so ties are broken alike.
#pragma once

#include <cstdint>

#include "engine/state.hpp"

namespace carom {

// All of one disk. Its index and its partner are those of the whole scene.
struct Member {
  Body body;
  Tag tag;
  std::uint32_t index = 0;
  std::uint8_t short_flights = 0;
};

inline Member member_of(const State& state, std::uint32_t place, std::uint32_t index) {
  return {state.bodies[place], state.tags[place], index, state.short_flights[place]};
}

inline void store(State& state, std::uint32_t place, const Member& member) {
  state.bodies[place] = member.body;
  state.tags[place] = member.tag;
  state.short_flights[place] = member.short_flights;
}

// What a World needs of a state, apart from the disks.
State setting_of(const State& state);

class Subset {
 public:
  static constexpr std::uint32_t absent = ~0U;

  explicit Subset(State setting) : state(std::move(setting)) {}

  void reserve(std::size_t count);
  // In order of index. Until link_partners() is called, partners keep their names in the whole scene.
  void add(const Member& member);
  // A partner that is absent is too far away to meet, so it can be forgotten.
  void link_partners();

  [[nodiscard]] std::uint32_t index(std::uint32_t place) const { return indices_[place]; }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t index, std::uint32_t guess = 0) const;
  [[nodiscard]] Link outer_link(Link link) const {
    return link == no_link ? no_link : link_to(indices_[index_of(link)], image_of(link));
  }
  [[nodiscard]] Link inner_link(Link link, std::uint32_t guess = 0) const;

  // These two are for a subset whose partners are linked.
  [[nodiscard]] Member member(std::uint32_t place) const {
    Member member = member_of(state, place, indices_[place]);
    member.body.partner = outer_link(member.body.partner);
    return member;
  }
  void replace(std::uint32_t place, const Member& member);

  State state;

 private:
  LargeVector<std::uint32_t> indices_;
};

}  // namespace carom
