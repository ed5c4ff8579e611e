// Decides whether a contact is tied, and if so takes its cluster in rounds. In each round the contacts that
// are closing get their impulses at once, and those that this sets closing make the next. At a restitution of
// 1 these are the generalized reflections of Smith, Kaufman, Vouga, Tamstorf and Grinspun, ACM Trans. Graph.
// 31, 106 (2012).
#pragma once

#include <vector>

#include "dynamics/ties/cluster.hpp"

namespace carom {

class Group {
 public:
  Group(World& world, const Event& event)
      : world_(world), time_(event.time), cluster_(world, contact_of(world, event, event.time)) {}

  // Returns false if the event is to go alone. The engine comes back for whatever is left closing.
  bool apply();
  [[nodiscard]] const Cluster& cluster() const { return cluster_; }

 private:
  using Places = std::vector<std::uint32_t>;  // among the cluster's contacts

  [[nodiscard]] const Contact& contact(std::uint32_t place) const { return cluster_.contacts()[place]; }
  [[nodiscard]] bool has_another_due(double until) const;
  [[nodiscard]] bool is_tied();
  [[nodiscard]] bool is_held_by_a_row();
  [[nodiscard]] Places first_round(Places& waiting) const;
  [[nodiscard]] Places still_closing(Places candidates) const;
  [[nodiscard]] std::vector<Places> split(const Places& round) const;
  void take_set(const Places& set);
  void note_changed(const Contact& contact);

  World& world_;
  double time_;
  Cluster cluster_;
  double least_closing_ = 0;  // a slower contact is left to the engine
};

// ---- group_bounce.cpp ----
//
// Contacts that close at once and share bodies. They take their impulses from one law (physics/impulses.hpp),
// and each is then booked as an event of its own. So each entry of the log keeps the momentum by itself.

// 0 unless it closes by more than rounding.
[[nodiscard]] double closing_speed(const World& world, const Contact& contact);

// Whether that law cannot take the contact: it is thermal or may release energy, or neither side can give
// way.
[[nodiscard]] bool must_go_alone(const World& world, const Contact& contact);

// Returns false if no impulses can open them. Their disks have then arrived, and are otherwise unchanged.
bool bounce_at_once(World& world, std::span<const Contact> contacts);

// ---- edge_ties.cpp ----
//
// Pairs that share disks and meet the edges of their wells at one instant, taken together.

// Returns false, having changed nothing but GroupOutcome::examined, if the event is to go alone.
bool apply_tied_edges(World& world, const Event& event);

}  // namespace carom
