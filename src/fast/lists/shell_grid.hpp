// A hierarchical grid that finds the shells near a shell, for any mixture of sizes and anywhere in the plane.
// Each size class has a level of its own, with cells twice as wide as those of the last.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "fast/neighbours/cell_table.hpp"
#include "fast/neighbours/shell.hpp"
#include "geometry/shapes.hpp"

namespace carom {

class ShellGrid {
 public:
  // Points never meet points, so they have grids of their own, which they do not search.
  struct Class {
    int size = 0;
    bool points = false;
    friend bool operator==(Class, Class) = default;
  };

  // `width` suits the commonest shells; `box`, if any, holds most of them. `period` is 0 along an axis
  // that does not repeat.
  ShellGrid(double width, const std::optional<Bounds>& box, Vec2 period)
      : width_(width), box_(box), period_{period.x > 0 ? period.x : never, period.y > 0 ? period.y : never} {}

  // For a tile, before any is added: most shells are in this region of the box, which may reach across a
  // periodic edge.
  void confine_to(const Bounds& region);
  [[nodiscard]] Class class_of(const Shell& shell, bool point) const;

  // Makes room for more shells of a class. Returns true if that emptied its grid, so that all its shells
  // must be added again.
  bool reserve(Class which, std::size_t more);
  void add(Class which, const Shell& shell, std::uint32_t disk);
  void remove(Class which, const Shell& shell, std::uint32_t disk);

  // Writes at `count` a link, with `image`, to every shell that may touch this one, and returns the new
  // count. It may name a shell twice if `repeats` comes back true.
  std::size_t find(const Shell& shell, bool point, PeriodicImage image, LinkBuffer& found, std::size_t count,
                   bool& repeats) const;
  // Whether a shell moved by a period of the box could touch any other.
  [[nodiscard]] bool may_reach_images(const Shell& shell) const { return images_reach(shell, centers_); }
  // The same, if every shell reaches into this rectangle.
  [[nodiscard]] bool may_reach_images(const Shell& shell, const Bounds& held) const {
    return images_reach({shell.center, shell.reach + longest_reach_}, held);
  }
  void prefetch_around(const Shell& shell) const;
  // How many cells find() would read.
  [[nodiscard]] double cost(const Shell& shell, bool point) const;

 private:
  using Index = std::array<std::int64_t, 2>;

  // A block of cells, from one corner to the other.
  struct Range {
    Index low, high;
    [[nodiscard]] double area() const { return double(high[0] - low[0] + 1) * double(high[1] - low[1] + 1); }
  };

  struct Level {
    Class which;
    double cells_per_length = 0;
    double longest_reach = 0;
    Bounds centers = empty_bounds;  // holds every centre that was ever added
    std::size_t population = 0;
    std::size_t capacity = 0;
    // If the box needs few enough cells, each has a slot of its own, and places beyond the box share the
    // outermost ones. Otherwise the table is hashed, and cells that are far apart share a slot.
    bool is_exact = false;
    Vec2 last_cell;
    Vec2 first_cell;
    std::uint64_t stride = 0;
    std::uint64_t mask = 0;
    CellTable table;
  };

  [[nodiscard]] bool images_reach(const Shell& shell, const Bounds& centers) const {
    const double reach = (shell.reach + longest_reach_) * (1 + tolerance::shell_search_margin);
    const Vec2 low = shell.center - Vec2{reach, reach} + period_;
    const Vec2 high = shell.center + Vec2{reach, reach} - period_;
    return low.x <= centers.max.x || low.y <= centers.max.y || high.x >= centers.min.x ||
           high.y >= centers.min.y;
  }
  [[nodiscard]] Level& level_of(Class which);
  [[nodiscard]] Index index_at(const Level& level, Vec2 place) const;
  [[nodiscard]] static std::size_t slot(const Level& level, Index index);
  [[nodiscard]] std::optional<Range> range_of(const Level& level, const Shell& shell, bool point) const;

  double width_;
  std::optional<Bounds> box_;
  Vec2 origin_ = box_ ? box_->min : Vec2{};
  Vec2 gap_start_;  // a stretch of each axis that gets no cells
  Vec2 gap_;
  Vec2 period_;                    // `never` along an axis that does not repeat
  Bounds centers_ = empty_bounds;  // these two as in a Level, over all of them
  double longest_reach_ = 0;
  std::vector<Level> levels_;
};

}  // namespace carom
