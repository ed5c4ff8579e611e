#include "fast/cells/cells.hpp"

#include <utility>

#include "geometry/shapes.hpp"

namespace carom {

// Visits the cells of the rim that hold an image of a disk at this place.
template <class Visit>
void Cells::for_each_image(std::uint32_t disk, Place place, Visit visit) const {
  if (small_radius_ == 0) return;  // points are never searched for
  const auto periods = [&](int axis, std::uint32_t index) {
    const bool repeats = predictor_.world.box()->periodic[axis];
    return std::pair(repeats && index + 1 == grid_.count(axis) ? -1 : 0, repeats && index == 0 ? 1 : 0);
  };
  const auto [left, right] = periods(0, place.column);
  const auto [down, up] = periods(1, place.row);
  for (int y = down; y <= up; ++y) {
    for (int x = left; x <= right; ++x) {
      if (x == 0 && y == 0) continue;
      visit(grid_.cell_at({place.column + x * grid_.count(0), place.row + y * grid_.count(1)}),
            link_to(disk, image_along(0, x) | image_along(1, y)));
    }
  }
}

Cells::Cells(Predictor& predictor, const Method& method)
    : predictor_(predictor),
      grid_(predictor.world, predictor.now, method),
      cloud_(method.cloud),
      small_radius_(method.small_radius),
      giants_(predictor, grid_, table_, method) {
  table_.reset(grid_.size(), method.are_crowded ? CellTable::wide : CellTable::narrow);
  constexpr double least_sparse_width = 256;  // in radii
  for (CellRow& row : rows_) row.is_sparse = method.width > least_sparse_width * small_radius_;
  if (small_radius_ == 0) {
    empty_.reset(grid_.size());
    searched_ = &empty_;
  }
}

void Cells::after_own_event(std::uint32_t disk, bool jumped) {
  if (is_giant(disk)) return giants_.after_event(disk, jumped);
  if (jumped && (grid_.count(0) > 1 || grid_.count(1) > 1)) {
    const Place old = std::exchange(places_[disk], grid_.place_at(predictor_.motion_now(disk).position));
    table_.remove(grid_.cell_at(old), link_to(disk));
    table_.add(grid_.cell_at(places_[disk]), link_to(disk));
    move_images(disk, old, places_[disk]);
    giants_.notice_entered(disk, grid_.cell_at(places_[disk]));
  }
  if (accelerates_) return test_around<AnyKernels, true>(disk);
  test_around<AnyKernels, false>(disk);
}

std::span<const Link> Cells::disks_near(Vec2 center, double reach) {
  const World& world = predictor_.world;
  std::vector<std::size_t> cells;
  std::size_t count = 0;
  for (const PeriodicImage image : world.images()) {
    cells.clear();
    grid_.find_ring(center - world.shifts()[image], 0, reach, cells);
    for (const std::size_t cell : cells) count = table_.append(cell, found_, count, image);
    count = giants_.append_all(image, found_, count);
  }
  return {found_.data(), count};
}

std::span<const Link> Cells::neighbours_of(std::uint32_t disk) {
  if (!is_giant(disk)) {
    std::size_t count = searched_->gather<3>(rows_around(grid_.cell_at(places_[disk])), found_);
    for (const PeriodicImage image : predictor_.world.images())
      count = giants_.append_all(image, found_, count);
    return {found_.data(), count};
  }
  const double radius = predictor_.bodies[disk].radius;
  return disks_near(predictor_.motion_now(disk).position,
                    radius + tolerance::giant_touch_margin * std::max(radius, grid_.overhang()));
}

void Cells::begin_round() {
  giants_.begin_round();
  if (predictor_.walls != nullptr) {
    grid_.keep_inside_to(predictor_.walls->clear());
    note_slabs();
  }
  if (accelerates_) {
    place_all<true>();
  } else {
    place_all<false>();
  }
  fill_table();
  giants_.test_cells();
}

void Cells::note_slabs() {
  const double reach = grid_.overhang() * (1 + tolerance::cell_margin);
  for (int axis = 0; axis < 2; ++axis) {
    slabs_[axis].resize(grid_.count(axis));
    for (std::uint32_t index = 0; index < grid_.count(axis); ++index)
      slabs_[axis][index] = predictor_.walls->slabs_between(axis, grid_.line(axis, index) - reach,
                                                            grid_.line(axis, index + 1) + reach);
  }
}

// A loop apart from place_all(), so that the cache misses of many disks overlap.
void Cells::fill_table() {
  table_.clear();
  for (std::uint32_t disk = 0; disk < places_.size(); ++disk) {
    if (giants_.include(disk)) continue;
    const Place place = places_[disk];
    table_.add(grid_.cell_at(place), link_to(disk));
    if (!grid_.is_inside(place)) [[unlikely]]
      for_each_image(disk, place, [&](std::size_t cell, Link link) { table_.add(cell, link); });
  }
}

// Each disk is put in the cell that holds the middle of its flight in this round, or as far towards that as
// it may overhang. So most disks need no exit at all. An acceleration g takes a disk no further than g t² / 2
// off its straight line, and the overhang is reduced by that.
template <bool falling>
void Cells::place_all() {
  const double now = predictor_.now;
  const double span = predictor_.buffer.horizon - now;
  const double fall = falling ? length(predictor_.world.gravity()) * span * span / 2 : 0;
  std::uint64_t& leaving = predictor_.counts.leaving;
  for (std::uint32_t disk = 0; disk < predictor_.disks; ++disk) {
    if (is_giant(disk)) continue;
    const Body& body = predictor_.bodies[disk];
    const Vec2 acceleration = falling ? acceleration_of(disk) : Vec2{};
    const auto [position, velocity] = motion_at<falling>(body, now, acceleration);
    const Vec2 way = velocity * span;
    const double bend = falling && has_table_ ? taxicab_length(acceleration) * span * span / 2 : fall;
    const double room = (grid_.overhang() - bend) - body.radius;
    const double most = std::max(room, 0.0);
    const Vec2 lead{std::min(std::max(way.x / 2, -most), most), std::min(std::max(way.y / 2, -most), most)};
    const Place place = places_[disk] = grid_.place_at(position + lead);
    const bool leaves = room < 0 || grid_.distance_outside(place, position + way) > room;
    if (!leaves && grid_.is_inside(place) && !has_extras_) [[likely]]
      continue;
    leaving += leaves ? 1 : 0;
    const double exit = leaves ? add_exit<falling>(disk, place) : never;
    if (!grid_.is_inside(place)) {
      predict_walls(disk, place);
      if (cloud_ && !intersect(*cloud_, {position, position})) ++predictor_.counts.strays;
    }
    if (has_extras_) predict_extras(disk, place, grid_.cell_at(place), exit);
    predictor_.flush_if_full();
  }
}

bool Cells::is_outgrown() const {
  if (predictor_.walls == nullptr) return false;
  const Bounds now = *box_at(predictor_.world.state(), predictor_.now).bounds;
  return largest_coordinate(Bounds{now.min - grid_.box().min, now.max - grid_.box().max}) >
         4 * grid_.overhang();
}

void Cells::predict_walls(std::uint32_t disk, Place place) {
  predictor_.add(box_event(predictor_.world, disk));
  if (predictor_.walls != nullptr) predict_free_walls(disk, place);
}

void Cells::predict_free_walls(std::uint32_t disk, Place place) {
  for (int axis = 0; axis < 2; ++axis) {
    const MovingWalls::Near near = slabs_[axis][axis == 0 ? place.column : place.row];
    if (near.first < near.end) predictor_.walls->predict(disk, axis, near);
  }
}

// The circles around the cell's pieces rule out most of them. One or two in straight flight are simply
// tested; more, or any on a parabola, go through a finer filter first.
void Cells::predict_obstacles(std::uint32_t disk, Place place, double exit) {
  const double now = predictor_.now;
  const double until = std::clamp(exit, now, std::max(now, predictor_.buffer.horizon));
  const auto ahead = pieces_.ahead(predictor_.bodies[disk], place, now, until);
  predictor_.counts.candidates += 8;
  if (!ahead) {
    predictor_.add(predictor_.obstacle_search.first_ahead(disk, now, until));
  } else if (ahead->size() > (predictor_.world.falls() ? 0 : 2)) {
    predictor_.test_obstacles(disk, *ahead, until);
  } else if (!ahead->empty()) {
    predictor_.add(obstacle_event(predictor_.world, disk, *ahead));
  }
}

void Cells::move_images(std::uint32_t disk, Place from, Place to) {
  for_each_image(disk, from, [&](std::size_t cell, Link link) { table_.remove(cell, link); });
  for_each_image(disk, to, [&](std::size_t cell, Link link) { table_.add(cell, link); });
}

}  // namespace carom
