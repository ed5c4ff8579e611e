// Checks of single fields and of how they combine. Each throws InputError with the field at fault.
#pragma once

#include "carom/scene.hpp"
#include "scene/field.hpp"
#include "scene/mass.hpp"

namespace carom {

// Everything that can be checked without placing a disk.
void validate(const Scene& scene);
// For a gas in the open plane that nothing bounds.
[[noreturn]] void refuse_gas_without_place(const Field& gas);

// The ranges of an action's fields, and whether the box has the wall that it names.
void check_action(const Scene& surroundings, const Change::Action& action);

// Checks the obstacles, those that changes add too, against a box whose bounds came from a packing.
void check_obstacles(const Scene& scene);

// Puts changes in order of time. Those at one time keep their order.
void sort_changes(std::vector<Change>& changes);

// The processes that share a scene's disks, and the most of them that one machine has.
struct Spread {
  std::uint32_t processes = 1;
  std::uint32_t on_one_machine = 1;
};

// Refuses more disks than the limit, or than the memory holds.
void check_memory(std::uint64_t disks, const Field& field, Spread spread = {});

// Refuses more disks than the applet can hold.
void check_fits_in_a_page(const Scene& scene);

// Listed and generated.
std::uint64_t count_disks(const Scene& scene);

}  // namespace carom
