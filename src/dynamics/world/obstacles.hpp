// Obstacles cut into the simple pieces that a disk can meet, and a tree to find those near a place.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "dynamics/state/state.hpp"
#include "dynamics/world/permeable.hpp"
#include "geometry/bounds_tree.hpp"
#include "physics/surfaces.hpp"

namespace carom {

struct Piece {
  Surface surface;
  std::uint32_t obstacle = 0;                    // its number in the scene
  std::uint32_t law = 0;                         // its row in the SurfaceLaws
  const PermeableObstacle* permeable = nullptr;  // unless it is solid
};

// The end of a segment or an arc, or the corner of a polygon.
inline bool is_an_end(const Piece& piece) {
  const auto* round = std::get_if<Convex>(&piece.surface);
  return round != nullptr && round->radius == 0;
}

inline bool is_near(const Piece& piece, Vec2 point, double reach) {
  return std::visit([&](const auto& shape) { return shape.is_near(point, reach); }, piece.surface);
}

inline Bounds bounds_of(const Piece& piece) {
  return std::visit([](const auto& shape) { return shape.bounds(); }, piece.surface);
}

class Obstacles {
 public:
  Obstacles() = default;
  // Obstacles near a periodic edge get a piece on each side of it. `largest_radius` is that of the disks.
  Obstacles(const GlobalState& globals, std::span<const std::uint32_t> laws, double largest_radius);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(pieces_.size()); }
  [[nodiscard]] const Piece& operator[](std::uint32_t piece) const { return pieces_[piece]; }

  // How far along its path a disk of this kind meets the piece, or `never`.
  [[nodiscard]] double first_contact(std::uint32_t piece, const Parabola& path, KindIndex kind) const {
    const auto& [surface, obstacle, law, permeable] = pieces_[piece];
    if (permeable != nullptr) return permeable->time_to(surface, path, least_radius_, kind);
    return std::visit([&](const auto& shape) { return shape.time_to(path, least_radius_); }, surface);
  }
  // False for most pieces that a straight flight misses: for round ones, by time_to_contact()'s tests with a
  // margin. Which way a branch on those would go is a matter of chance, so there is none.
  [[nodiscard]] bool may_meet(std::uint32_t piece, const Body& body) const {
    if (const auto* face = std::get_if<FlatSurface>(&pieces_[piece].surface))
      return pieces_[piece].permeable != nullptr || face->may_meet(body, least_radius_);
    const auto* target = std::get_if<Convex>(&pieces_[piece].surface);
    if (target == nullptr) return true;
    const Vec2 offset = body.position - target->center;
    const double reach = (target->radius + body.radius + least_radius_) * (1 + tolerance::quick_test_margin);
    const double miss = cross(offset, body.velocity);
    const int recedes = dot(offset, body.velocity) >= 0 ? 1 : 0;
    const int is_apart = dot(offset, offset) > reach * reach ? 1 : 0;
    const int passes_by = miss * miss > dot(body.velocity, body.velocity) * (reach * reach) ? 1 : 0;
    return (recedes | (is_apart & passes_by)) == 0;
  }
  // Whether a disk there would overlap a solid obstacle, or be on its wrong side.
  [[nodiscard]] bool block(Vec2 center, double radius) const;
  // Appends the pieces that a disk can touch while it stays wholly within `reach` of `center`.
  void find_near(Vec2 center, double reach, std::vector<std::uint32_t>& found) const;
  // Whether a disk that touches the piece may reach another, besides the round ends of that piece. The
  // pieces around one are looked up when it is first asked about.
  [[nodiscard]] bool has_another_near(std::uint32_t piece, Vec2 center, double reach) const;
  [[nodiscard]] bool has_any_near(Vec2 center, double reach, std::uint32_t except = ~std::uint32_t{0}) const;
  // All the others are in the tree.
  [[nodiscard]] const std::vector<std::uint32_t>& rings() const { return rings_; }
  [[nodiscard]] const BoundsTree& tree() const { return tree_; }
  [[nodiscard]] double least_radius() const { return least_radius_; }

 private:
  // The pieces that one disk could touch together with a piece.
  struct Adjacent {
    static constexpr std::uint32_t unknown = ~std::uint32_t{0};
    static constexpr std::uint32_t most = 24;  // with more, a search of the tree is quicker
    std::uint32_t count = unknown;
    std::uint32_t first = 0;  // in adjacent_pieces_
  };

  [[nodiscard]] Adjacent adjacent_to(std::uint32_t piece) const;
  void add(const Obstacle& obstacle, const Scene& scene, std::uint32_t number, std::uint32_t law, Vec2 shift);

  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> rings_;  // kept out of the tree: a ring surrounds every disk
  std::vector<std::unique_ptr<PermeableObstacle>> permeables_;
  BoundsTree tree_;
  mutable std::vector<Adjacent> adjacent_;
  mutable std::vector<std::uint32_t> adjacent_pieces_;
  double largest_radius_ = 0;
  // Against an obstacle every disk has at least this radius, or points would leak through joints.
  double least_radius_ = 0;
};

}  // namespace carom
