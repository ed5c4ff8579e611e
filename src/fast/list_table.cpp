#include "fast/list_table.hpp"

#include <algorithm>

namespace carom {

ListTable::ListTable(std::uint32_t disks) : lists_(disks) {
  for (std::uint32_t disk = 0; disk < disks; ++disk) lists_[disk].links.fill(link_to(disk));
}

void ListTable::add_to_spill(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  if (list.count == slots) list.spill = spills_.open(list.links.data(), slots);
  Link* const links = spills_.make_room(list.spill, list.count);
  if (list.count % slots == 0) std::fill_n(links + list.count, slots, link_to(disk));
  links[list.count++] = link;
}

void ListTable::remove_from_spill(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  spills_.remove(list.spill, list.count, link);
  Link* const links = spills_[list.spill];
  links[--list.count] = link_to(disk);
  if (list.count > slots) return;
  copy_eight(links, list.links.data());
  spills_.close(list.spill);
}

}  // namespace carom
