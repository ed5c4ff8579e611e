#pragma once

#include <cstdint>

#include "recipes/area.hpp"

namespace carom {

// Rows of sites in an area. A site's position is a pure function of its number.
class Lattice {
 public:
  // Of the lattices with at least that many sites, the one that keeps them furthest apart.
  static Lattice best(const Area& area, std::uint64_t sites, double radius);

  [[nodiscard]] std::uint64_t size() const;
  // Whether disks of the radius fit on all the sites at once.
  [[nodiscard]] bool fits() const { return fits_; }
  [[nodiscard]] Vec2 site(std::uint64_t number) const;

 private:
  enum class Pattern {
    shifted,  // every other row is moved along by half a pitch
    nested,   // and is one site shorter, which suits walls at both ends
    square,   // beats the others for a few disks in a tight box
  };

  // Sets the pitches so that the centres span `room`.
  void stretch(const Area& area, Vec2 room);
  // The distance between the nearest sites, squared.
  [[nodiscard]] double spacing_squared() const;
  void leave_margins(const Area& area, Vec2 room, double radius);

  Pattern pattern_ = Pattern::square;
  int axis_ = 0;  // along which the rows run
  std::uint64_t rows_ = 1;
  std::uint64_t columns_ = 1;
  double pitch_ = 0;
  double row_pitch_ = 0;
  Vec2 origin_;
  bool fits_ = false;
};

}  // namespace carom
