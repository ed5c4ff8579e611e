// Contacts that close at once and share bodies. They take their impulses from one law (physics/impulses.hpp),
// and each is then booked as an event of its own. So each entry of the log keeps the momentum by itself.
#pragma once

#include <span>

#include "dynamics/ties/contact.hpp"

namespace carom {

// 0 unless it closes by more than rounding.
[[nodiscard]] double closing_speed(const World& world, const Contact& contact);

// Whether that law cannot take the contact: it is thermal or may release energy, or neither side can give
// way.
[[nodiscard]] bool must_go_alone(const World& world, const Contact& contact);

// Returns false if no impulses can open them. Their disks have then arrived, and are otherwise unchanged.
bool bounce_at_once(World& world, std::span<const Contact> contacts);

}  // namespace carom
