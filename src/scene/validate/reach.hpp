// Checks of what reaches beyond a disk: its bonds and its wells. Each throws InputError.
#pragma once

#include <map>

#include "scene/field.hpp"
#include "scene/validate/fit.hpp"

namespace carom {

// Its own values, whatever the disks.
void check_bond(const Bond& bond, const Field& field);

// Whether each bond joins disks that exist and are within its length. Bonds name the disks by index.
void check_bonds_hold(const Scene& surroundings, const std::vector<Particle>& particles,
                      const KindOf& kind_of, const Numbering& numbers = {});

// The largest radius of each kind.
struct Radii : std::map<std::string, double, std::less<>> {
  void note(const std::string& kind, double radius) {
    double& largest = (*this)[kind];
    largest = std::max(largest, radius);
  }
};

// Of the scene's listed disks, gases and sources.
Radii radii_of(const Scene& scene);
// Wells and sticking join nearest images, so they must stay under half a period.
void check_ranges(const Scene& surroundings, const Radii& radii);

}  // namespace carom
