#include "engine/fast/list_table.hpp"

namespace carom {

ListTable::ListTable(std::uint32_t disks) : lists_(disks) {
  for (std::uint32_t disk = 0; disk < disks; ++disk) lists_[disk].links.fill(link_to(disk));
}

void ListTable::add_to_spill(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  if (list.count == slots) {
    if (free_spills_.empty()) {
      free_spills_.push_back(static_cast<std::uint32_t>(spills_.size()));
      spills_.emplace_back(2 * slots);
    }
    list.spill = free_spills_.back();
    free_spills_.pop_back();
    copy_eight(list.links.data(), spills_[list.spill].data());
  }
  std::vector<Link>& spill = spills_[list.spill];
  if (list.count % slots == 0) {
    if (list.count == spill.size()) spill.resize(spill.size() + slots);
    std::fill_n(&spill[list.count], slots, link_to(disk));
  }
  spill[list.count++] = link;
}

void ListTable::remove_from_spill(std::uint32_t disk, Link link) {
  List& list = lists_[disk];
  Link* const spill = spills_[list.spill].data();
  const std::uint32_t count = --list.count;
  const Link last = spill[count];
  for (std::uint32_t first = 0; first < count; first += slots) replace_among_eight(spill + first, link, last);
  spill[count] = link_to(disk);
  if (count > slots) return;
  copy_eight(spill, list.links.data());
  free_spills_.push_back(list.spill);
}

}  // namespace carom
