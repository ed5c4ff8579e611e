#include "fast/lists/list_table.hpp"

#include <algorithm>

namespace carom {

ListTable::ListTable(std::uint32_t disks) : lists_(disks) {
  for (std::uint32_t disk = 0; disk < disks; ++disk) lists_[disk].links.fill(link_to(disk));
}

void ListTable::add_to_overflow(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  if (list.count == slots) list.overflow = overflows_.open(list.links.data(), slots);
  Link* const links = overflows_.make_room(list.overflow, list.count);
  if (list.count % slots == 0) std::fill_n(links + list.count, slots, link_to(disk));
  links[list.count++] = link;
}

void ListTable::remove_from_overflow(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  overflows_.remove(list.overflow, list.count, link);
  Link* const links = overflows_[list.overflow];
  links[--list.count] = link_to(disk);
  if (list.count > slots) return;
  copy_eight(links, list.links.data());
  overflows_.close(list.overflow);
}

}  // namespace carom
