// Some of a scene's disks, as a State of their own. They stay in order of index, so ties are broken alike.
//
// A disk's index is its position in the whole scene, and its place is its position here. An outer link names
// a disk by index, and an inner link by place.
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
  // The disk's `partner` stays an outer link until link_partners() is called.
  void add(const DiskRecord& record);
  // Needed after adding disks out of order.
  void sort();
  // Makes the partners inner links. One that is absent is too far away to meet, so it can be forgotten.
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
  // As store() of its record(), which would add 2% to a tiled run: a record has room for every column.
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
