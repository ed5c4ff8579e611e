#include "fast/waves/rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

// A reach is a diameter and a skin. Finer columns make shorter runs, and a longer table.
constexpr double columns_per_reach = 3;
// A proxy's place repeats after 2^16 ticks. The filter passes a disk that is so far off by chance, so this
// must be longer than a run. It is shorter only in a small box.
constexpr double reaches_per_repeat = 16;
// The share of `longest_way` that the fastest disk may need at the start of a round. It may yet speed up.
constexpr float share_of_the_longest_way = 0.4F;

// With more disks, what a wave reads must be fetched ahead.
constexpr std::uint32_t most_in_cache = 40'000;

int tick_at(std::uint32_t pair, int axis) { return static_cast<std::int16_t>(pair >> (16 * axis)); }

}  // namespace

Rows::Rows(const World& world, RadiusRange radii)
    : radii(radii),
      are_out_of_cache(world.state().size() > most_in_cache),
      slot_of(world.state().size()),
      world_(world),
      sides_(world.box()->bounds->max - world.box()->bounds->min) {
  const std::size_t padded = size() + 2 * most_lanes;
  for (LargeVector<std::uint32_t>* array : {&places, &ways, &anchors}) array->resize(padded);
  if (radii.least < radii.largest) sizes.resize(padded);
  slots.resize(padded);
  for (int axis = 0; axis < 2; ++axis) {
    frame.axes[axis].low = world.box()->bounds->min[axis];
    frame.axes[axis].per_box = 1 / sides_[axis];
    if (world.period()[axis] > 0) frame.axes[axis].half_period = sides_[axis] / 2;
  }
  frame.touching_gap =
      2 * world.ties().gap_when_touching(2 * radii.largest, largest_coordinate(*world.box()->bounds));
}

// Two disks that meet in a round are never more than a diameter and four skins apart in it. That must be
// under half a period, so that their nearest images are those that meet, and a diameter must be well under a
// repeat.
double Rows::widest_skin() const { return (std::min(sides_.x, sides_.y) - 10 * radii.largest) / 9; }

std::array<double, 2> Rows::cells_along(const RoundPlan& plan) const {
  return {std::ceil(sides_.x * columns_per_reach / (2 * radii.largest + plan.skin)),
          std::max(std::round(sides_.y / plan.row_height), 2.0 * rows_at_once)};
}

bool Rows::can_follow(const RoundPlan& plan) const {
  constexpr double most_cells_per_disk = 32;
  // Then the rounding takes up less than a quarter of the skin, and an anchor's lead a half.
  const double rounding = tolerance::rounding_in_boxes * std::max(sides_.x, sides_.y) + frame.touching_gap;
  const auto [across, up] = cells_along(plan);
  return plan.skin > std::max(4 * rounding, radii.largest / 16) &&
         across * up <= most_cells_per_disk * size();
}

void Rows::lay_out(double now, const RoundPlan& plan) {
  const std::array cells = cells_along(plan);
  columns = static_cast<std::uint32_t>(cells[0]);
  rows = static_cast<std::uint32_t>(cells[1]);
  stride = rows + rows_at_once - 1;
  starts.assign(std::size_t{stride} * (columns + 1), 0);

  frame.origin = now;
  const double gravity = length(world_.gravity());
  // The frame falls by at most a skin, so that few disks need their times at the walls.
  frame.span = gravity > 0 ? std::min(plan.span, std::sqrt(2 * plan.skin / gravity)) : plan.span;
  frame.lead = static_cast<float>(plan.lead / frame.span);
  frame.top_speed = 0;
  const double reach = 2 * radii.largest + plan.skin;
  Vec2 repeats;
  for (int axis = 0; axis < 2; ++axis)
    repeats[axis] = std::max(std::floor(sides_[axis] / (reaches_per_repeat * reach)), 1.0);
  frame.per_tick = 0x1p16 * std::min(repeats.x / sides_.x, repeats.y / sides_.y);
  constexpr double rounding = tolerance::rounding_in_boxes;
  frame.margin =
      static_cast<float>(tolerance::rounding_in_ticks + 0x1p16 * rounding * std::max(repeats.x, repeats.y) +
                         frame.touching_gap * frame.per_tick);
  for (int axis = 0; axis < 2; ++axis) {
    RoundFrame::Axis& own = frame.axes[axis];
    const double ticks = 0x1p16 * repeats[axis];
    const double fall = std::abs(world_.gravity()[axis]) * frame.span * frame.span / 2;
    const double wall = own.half_period == never ? radii.largest + frame.touching_gap : 0;
    own.ticks = static_cast<float>(ticks);
    own.coarse_ticks = static_cast<float>(sides_[axis] * frame.per_tick);
    own.cells = static_cast<float>(cells[axis]);
    own.skin = static_cast<float>(plan.skin * own.per_box);
    own.reach = static_cast<float>((reach + frame.touching_gap) * own.per_box + rounding);
    own.clear_of_sides = static_cast<float>(0.5 - (wall + fall) * own.per_box - rounding);
    own.skin_in_ticks = static_cast<std::int16_t>((own.skin - rounding) * ticks - tolerance::skin_in_ticks);
  }
}

// A counting sort, whose sums run along the rows though the table is stored by columns.
void Rows::sort() {
  const std::uint32_t count = size();
  const std::size_t step = stride;
  std::uint32_t* const table = starts.data();
  std::uint32_t* const slot = slot_of.data();
  Slot* const sorted = slots.data();
  for (std::uint32_t disk = 0; disk < count; ++disk) slot[disk] = table[sorted[disk].changed]++;

  std::uint32_t* __restrict const ends = table + columns * step;
  for (const std::uint32_t* column = table; column < ends; column += step) {
    for (std::size_t row = 0; row < step; ++row) ends[row] += column[row];
  }
  std::exclusive_scan(ends, ends + rows, ends, 0U);
  for (std::uint32_t* column = table; column < ends; column += step) {
    for (std::size_t row = 0; row < step; ++row) ends[row] += std::exchange(column[row], ends[row]);
  }
  for (std::uint32_t* column = table; column <= ends; column += step)
    std::copy_n(column, rows_at_once - 1, column + rows);

  for (std::uint32_t disk = 0; disk < count; ++disk) {
    slot[disk] += table[sorted[disk].changed];
    sorted[slot[disk]].disk = disk;
  }
  for (Slot& one : slots) one = {one.disk};
}

void Rows::fit_span() {
  const float finest = std::max(frame.axes[0].ticks / frame.axes[0].coarse_ticks,
                                frame.axes[1].ticks / frame.axes[1].coarse_ticks);
  const float shrinking = std::max(frame.top_speed * finest / (share_of_the_longest_way * longest_way), 1.0F);
  frame.span /= shrinking;
  frame.lead *= shrinking;
  frame.top_speed /= shrinking;
}

double Rows::exit_time(std::uint32_t slot) const {
  double first = never;
  for (int axis = 0; axis < 2; ++axis) {
    const double way = tick_at(ways[slot], axis);
    const double offset =
        static_cast<std::int16_t>(tick_at(places[slot], axis) - tick_at(anchors[slot], axis));
    const double room = frame.axes[axis].skin_in_ticks - (way > 0 ? offset : -offset);
    first = std::min(first, way != 0 ? room / std::abs(way)
                                     : (std::abs(offset) < frame.axes[axis].skin_in_ticks ? never : 0));
  }
  return first;
}

PeriodicImage Rows::image_at(Vec2 offset) const {
  PeriodicImage image = 0;
  for (int axis = 0; axis < 2; ++axis) {
    const double half = frame.axes[axis].half_period;
    image |= image_along(axis, int(offset[axis] < -half) - int(offset[axis] > half));
  }
  return image;
}

PeriodicImage Rows::image_between(const Body& one, const Body& two, double time) const {
  return image_at(motion_at(two, time, world_.gravity()).position -
                  motion_at(one, time, world_.gravity()).position);
}

void Rows::find_near(Vec2 center, double radius, double time, std::vector<Link>& found) const {
  const double age = time - frame.origin;
  const Vec2 in_frame = center - world_.gravity() * (age * age / 2);
  std::array<std::array<std::int64_t, 2>, 2> ranges{};
  for (int axis = 0; axis < 2; ++axis) {
    const RoundFrame::Axis& own = frame.axes[axis];
    const double middle = (in_frame[axis] - own.low) * own.per_box + 1;
    const double half = std::min(own.reach + radius * own.per_box, 0.5);
    ranges[axis] = {static_cast<std::int64_t>((middle - half) * own.cells),
                    static_cast<std::int64_t>((middle + half) * own.cells)};
  }
  for (std::int64_t column = ranges[0][0]; column <= ranges[0][1]; ++column) {
    for (std::int64_t row = ranges[1][0]; row <= ranges[1][1]; ++row) {
      const std::size_t cell = column % columns * stride + row % rows;
      for (std::uint32_t slot = starts[cell]; slot < starts[cell + stride]; ++slot) {
        const std::uint32_t disk = slots[slot].disk;
        found.push_back(
            link_to(disk, image_at(motion_at(world_.body(disk), time, world_.gravity()).position - center)));
      }
    }
  }
}

// From the mean number of others in a disk's patch, where a patch is a piece of a row about as long as a run.
double Rows::density() const {
  const std::uint32_t width = std::min(static_cast<std::uint32_t>(2 * columns_per_reach), columns);
  const std::size_t patches = std::size_t{columns / width} * rows;
  double sum = 0;
  double squares = 0;
  for (std::size_t patch = 0; patch < patches; patch += patches / 1024 | 1U) {
    const std::size_t cell = patch / rows * width * stride + patch % rows;
    const double count = starts[cell + width * stride] - starts[cell];
    sum += count;
    squares += count * count;
  }
  const double mean = size() / (sides_.x * sides_.y);
  const double patch_area = sides_.x * sides_.y * width / (double(columns) * rows);
  return std::max(mean, (squares / std::max(sum, 1.0) - 1) / patch_area);
}

}  // namespace carom
