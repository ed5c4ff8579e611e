#include "formats/xyz/xyz_motion.hpp"

#include <algorithm>

namespace carom {
namespace {

// ASE alone gives every real number eight decimals, a z of 0 too.
bool written_by_ase(const XyzHeader& header, const XyzRow& row) {
  const XyzHeader::Place place = header.position.value_or(XyzHeader::Place());
  const auto first = row.words.begin() + std::ptrdiff_t(place.first);
  return place.width == 3 && std::all_of(first, first + 3, [](std::string_view word) {
           return word.size() > 9 && word[word.size() - 9] == '.';
         });
}

std::optional<double> read_mass(const XyzHeader& header, const XyzRow& row, XyzHeader::Column column,
                                bool by_ase) {
  if (!column) return std::nullopt;
  const double mass = row.number(*column, "the mass");
  if (!by_ase || !header.exact_mass) return mass;
  const double exact = row.number(*header.exact_mass, "the mass");
  return agree(mass, exact) ? exact : mass;
}

}  // namespace

XyzMotion read_xyz_motion(const XyzHeader& header, const XyzRow& row, const ReadOptions& options) {
  XyzMotion motion;
  motion.by_ase = written_by_ase(header, row);
  const std::optional<double> mass = read_mass(header, row, header.mass, motion.by_ase);
  const std::optional<double> masses = read_mass(header, row, header.masses, motion.by_ase);
  motion.disputed = mass && masses && !agree(*mass, *masses, motion.by_ase ? 1 : 0);
  motion.mass = masses && (motion.by_ase || !mass) ? masses : mass;
  if (motion.mass == 0.0 && motion.by_ase && !options.mass) {
    row.line.refuse(
        {"xyz_mass_rounded_away", "the mass is 0 to the eight decimals that ASE writes. Pass {@mass M}."});
  }
  if (header.velocity) {
    motion.velocity = row.vector(*header.velocity, "a velocity");
    motion.vz = row.number(*header.velocity, "a velocity", 2);
  }

  std::optional<double> moved = masses ? masses : mass;  // the mass that goes with the momentum
  if (!header.momentum || moved == infinite_mass) return motion;
  if (moved == 0.0) moved.reset();
  const bool momenta_win = motion.by_ase || !header.velocity;
  if (!moved && header.velocity && (motion.mass || !momenta_win)) return motion;
  if (!moved && !options.mass && header.species && row.words[header.species->first] != "X") {
    row.line.refuse({"xyz_momenta_without_masses",
                     "the file has momenta but no masses, so the velocities are unknown. Pass {@mass M}."});
  }
  const double m = moved.value_or(options.mass.value_or(1));
  const Vec2 momentum = row.vector(*header.momentum, "a momentum");
  const double scale = motion.by_ase ? 1 + m + length(motion.velocity) : 0;
  const bool same = header.velocity && agree(momentum.x, m * motion.velocity.x, scale) &&
                    agree(momentum.y, m * motion.velocity.y, scale);
  motion.disputed = motion.disputed || (header.velocity && !same);
  if (momenta_win && !same) motion.velocity = momentum / m;
  if (momenta_win && motion.vz == 0) motion.vz = row.number(*header.momentum, "a momentum", 2) / m;
  return motion;
}

}  // namespace carom
