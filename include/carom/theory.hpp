// What theory and published fits say of equal elastic disks, to compare measurements with.
#pragma once

#include <optional>

#include "carom/means.hpp"
#include "carom/simulation.hpp"

namespace carom {

// Z of the fluid at large N, from the fit of Kolafa and Rottner (Mol. Phys. 104, 3435, 2006). Absent past a
// packing of 0.691, where the fit ends.
std::optional<double> fluid_compressibility(double packing);

struct FluidTheory {
  double compressibility = 0;
  double pressure = 0;
  double collision_rate = 0;
  double mean_free_path = 0;
  // By Enskog's theory, which leaves out the long tails of the correlations.
  double diffusion = 0;
  double viscosity = 0;
  double conductivity = 0;

  // One of those three, by name.
  [[nodiscard]] std::optional<double> enskog(std::string_view name) const;
  [[nodiscard]] std::optional<double> of(Quantity quantity) const;
};

// For equal elastic disks with periodic edges all round and nothing else, at the present temperature.
std::optional<FluidTheory> fluid_theory(const Simulation& simulation);

}  // namespace carom
