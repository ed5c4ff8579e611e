// Some of a scene's disks, as a State of their own. They stay in order of index, so ties are broken alike.
#pragma once

#include <cstdint>

#include "dynamics/state/state_fields.hpp"

namespace carom {

class Subset {
 public:
  static constexpr std::uint32_t absent = ~0U;

  // The disks that `disks` holds, if any, have the indices from `first` on.
  explicit Subset(State disks, std::uint32_t first = 0);

  void reserve(std::size_t count);
  void clear();
  // Until link_partners() is called, partners keep their names in the whole scene.
  void add(const DiskRecord& record);
  // Needed after adding disks out of order.
  void sort();
  // A partner that is absent is too far away to meet, so it can be forgotten.
  void link_partners();

  [[nodiscard]] std::uint32_t index(std::uint32_t place) const { return indices_[place]; }
  // The first place with this index or a higher one.
  [[nodiscard]] std::uint32_t first_from(std::uint32_t index) const;
  [[nodiscard]] std::uint32_t place_of(std::uint32_t index, std::uint32_t guess = 0) const;
  [[nodiscard]] Link outer_link(Link link) const {
    return link == no_link ? no_link : link_to(indices_[index_of(link)], image_of(link));
  }
  [[nodiscard]] Link inner_link(Link link, std::uint32_t guess = 0) const;

  // The rest is for a subset whose partners are linked.
  [[nodiscard]] DiskRecord record(std::uint32_t place) const {
    DiskRecord record = record_of(state, place, indices_[place]);
    record.body.partner = outer_link(record.body.partner);
    return record;
  }
  void copy(std::uint32_t place, State& home, std::uint32_t there) const {
    home.bodies[there] = state.bodies[place];
    home.bodies[there].partner = outer_link(state.bodies[place].partner);
    home.tags[there] = state.tags[place];
    state.columns.for_each(
        [&]<class Column>(Column) { home.column<Column>()[there] = state.column<Column>()[place]; });
  }
  void replace(std::uint32_t place, const DiskRecord& record);

  State state;

 private:
  LargeVector<std::uint32_t> indices_;
};

}  // namespace carom
