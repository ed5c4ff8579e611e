// Each disk's shell and list of neighbours, in one cache line. A longer list moves to an overflow array.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "fast/neighbours/links.hpp"
#include "fast/neighbours/shell.hpp"

namespace carom {

class ListTable {
 public:
  static constexpr std::uint32_t slots = 8;

  struct alignas(64) List {
    Shell shell;
    std::uint32_t count = 0;
    std::uint32_t overflow : 31 = 0;
    std::uint32_t at_surface : 1 = 0;  // a wall, a periodic image or an obstacle may be in reach
    std::array<Link, slots> links{};
  };

  explicit ListTable(std::uint32_t disks) : lists_(disks) {
    for (std::uint32_t disk = 0; disk < disks; ++disk) lists_[disk].links.fill(link_to(disk));
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(lists_.size()); }
  [[nodiscard]] List& operator[](std::uint32_t disk) { return lists_[disk]; }
  [[nodiscard]] const List& operator[](std::uint32_t disk) const { return lists_[disk]; }

  // The array is padded with links to the disk itself, up to a multiple of `slots`.
  [[nodiscard]] std::span<const Link> links(std::uint32_t disk) const {
    const List& list = lists_[disk];
    return {list.count <= slots ? list.links.data() : overflows_[list.overflow], list.count};
  }

  void add(std::uint32_t disk, Link link) {
    List& list = lists_[disk];
    if (image_of(link) != 0) list.at_surface = 1;
    if (list.count < slots) [[likely]] {
      list.links[list.count++] = link;
    } else {
      add_to_overflow(disk, link);
    }
  }

  // The last link takes its place.
  void remove(std::uint32_t disk, Link link) {
    List& list = lists_[disk];
    if (list.count <= slots) [[likely]] {
      Link& last = list.links[--list.count];
      replace_among_eight(list.links.data(), link, last);
      last = link_to(disk);
    } else {
      remove_from_overflow(disk, link);
    }
  }

 private:
  [[gnu::noinline]] void add_to_overflow(std::uint32_t disk, Link link) {
    List& list = lists_[disk];
    if (list.count == slots) list.overflow = overflows_.open(list.links.data(), slots);
    Link* const links = overflows_.make_room(list.overflow, list.count);
    if (list.count % slots == 0) std::fill_n(links + list.count, slots, link_to(disk));
    links[list.count++] = link;
  }

  [[gnu::noinline]] void remove_from_overflow(std::uint32_t disk, Link link) {
    List& list = lists_[disk];
    overflows_.remove(list.overflow, list.count, link);
    Link* const links = overflows_[list.overflow];
    links[--list.count] = link_to(disk);
    if (list.count > slots) return;
    copy_eight(links, list.links.data());
    overflows_.close(list.overflow);
  }

  LargeVector<List> lists_;
  OverflowArrays overflows_;
};

}  // namespace carom
