#include "fast/lists/lists.hpp"

#include <algorithm>

#include "fast/loop/moving_walls.hpp"
#include "fast/tuning/method.hpp"
#include "geometry/shapes.hpp"

namespace carom {

Lists::Lists(Predictor& predictor, const Method& method)
    : predictor_(predictor),
      skin_(method.width),
      frame_acceleration_(
          method.kind == Method::drifting_lists ? along_periodic_axes(world_, world_.gravity()) : Vec2{}),
      pieces_(world_.obstacles().size() > 0 ? lists_.size() : 0),
      grid_(2 * (method.typical_radius * range_ + skin_),
            world_.box() != nullptr && method.kind == Method::lists ? world_.box()->bounds : std::nullopt,
            world_.period()) {
  if (world_.box() != nullptr) clear_of_walls_ = *world_.box()->bounds;
  if (method.kind == Method::drifting_lists)
    frame_ = motion_after({{}, drift_of(world_, predictor.now)}, -predictor.now, frame_acceleration_);
  if (world_.subdomain()) grid_.confine_to(world_.subdomain()->region);
  std::vector<std::pair<ShellGrid::Class, std::size_t>> populations;
  for (std::uint32_t disk = 0; disk < lists_.size(); ++disk) {
    if (is_vacant(predictor.bodies[disk])) continue;
    lists_[disk].shell = shell_for(disk, skin_);
    const ShellGrid::Class which = class_of(disk);
    const auto known = std::find_if(populations.begin(), populations.end(),
                                    [&](const auto& population) { return population.first == which; });
    ++(known != populations.end() ? *known : populations.emplace_back(which, 0)).second;
  }
  for (const auto& [which, population] : populations) grid_.reserve(which, population);
  // Each disk looks among those before it, so a pair is found once.
  for (std::uint32_t disk = 0; disk < lists_.size(); ++disk) {
    if (!is_listed(disk)) continue;
    note_surfaces(disk);
    link_to_touching(disk, nullptr);
    grid_.add(class_of(disk), lists_[disk].shell, disk);
  }
}

void Lists::end_epoch() {
  if (frame_) frame_ = frame_now();
}

bool Lists::is_outgrown() const {
  return frame_ &&
         taxicab_length(frame_now().position) > tolerance::farthest_drift * world_.state().scales.extent;
}

void Lists::begin_round() {
  if (predictor_.walls == nullptr) return;
  clear_of_walls_ = predictor_.walls->clear();
  for (std::uint32_t disk = 0; disk < lists_.size(); ++disk) {
    if (is_at_wall(lists_[disk].shell)) lists_[disk].at_surface = 1;
  }
}

double Lists::exit_time(std::uint32_t disk) const {
  const Motion motion = motion_now(disk);
  return accelerates_ ? exit_time<true>(disk, motion) : exit_time<false>(disk, motion);
}

void Lists::predict_surfaces(std::uint32_t disk) {
  // In a plain box the sides cost less to test than to rule out.
  const bool is_clear =
      !world_.shortcuts().has_plain_box && !frame_ && is_clear_of_the_box(lists_[disk].shell);
  predictor_.add(is_clear ? timer_event(world_, disk) : box_event(world_, disk));
  if (predictor_.walls != nullptr)
    predictor_.walls->predict(disk, square_around(lists_[disk].shell.center, lists_[disk].shell.reach));
  predictor_.predict_bonds(disk);
  if (!pieces_.empty() && !pieces_[disk].empty())
    predictor_.test_obstacles(disk, pieces_[disk], exit_time(disk));
}

void Lists::after_own_event(std::uint32_t disk, bool jumped) {
  if (jumped) renew(disk);
  const bool at_surface = lists_[disk].at_surface != 0;
  const std::span<const Link> links = lists_.links(disk);
  predictor_.test_padded<AnyKernels>(disk, links.data(), links.size(), at_surface,
                                     predictor_.bodies[disk].partner);
  if (at_surface) predict_surfaces(disk);
  add_exit(disk);
}

// The disk itself has not changed, so its predictions with old neighbours still stand.
void Lists::leave_shell(std::uint32_t disk) {
  const std::size_t count = renew(disk);
  const bool at_surface = lists_[disk].at_surface != 0;
  predictor_.test_pairs<AnyKernels>(disk, found_.data(), count, at_surface);
  if (at_surface) predict_surfaces(disk);
  add_exit(disk);
  ++predictor_.counts.renewals;
}

Shell Lists::shell_for(std::uint32_t disk, double skin) const {
  const Body& body = predictor_.bodies[disk];
  const double now = predictor_.now;
  const auto [position, velocity] = motion_now(disk);
  // Far from the origin or late in an epoch, the skin must stay well above the rounding of places and of
  // times.
  const double speeds = taxicab_length(velocity) + taxicab_length(body.velocity) +
                        (frame_ ? taxicab_length(frame_now().velocity) : 0);
  const double least = is_general_ ? tolerance::well_edge_clearance : tolerance::least_skin;
  skin = std::max(
      skin, least * (taxicab_length(position) + body.radius + world_.state().scales.extent + speeds * now));
  if (is_general_) skin = std::max(skin, tolerance::touch_clearance * body.radius);
  // A disk that has come a long way will probably go on, so its shell is put ahead of it.
  const double speed = length(velocity);
  const double fall = accelerates_ ? share_for_the_fall(velocity, skin, half_over_acceleration(disk)) : 0;
  const double lead = std::min(speed * (now - body.time) - 0.25 * skin, (0.875 - fall) * skin);
  return {lead > 0 && speed > 0 ? position + velocity * (lead / speed) : position, radius_of(disk) + skin};
}

// A disk alone in empty space doubles its skin, as long as looking around stays cheap.
double Lists::next_skin(std::uint32_t disk) const {
  const List& list = lists_[disk];
  const Body& body = predictor_.bodies[disk];
  const double old = list.shell.reach - radius_of(disk);
  const bool alone = list.count == 0 && (pieces_.empty() || pieces_[disk].empty());
  const Vec2 flown = motion_now(disk).velocity * (predictor_.now - body.time);
  double skin = alone && taxicab_length(flown) > 6 * old ? 2 * old : (alone ? old : old / 2);
  while (skin > 1.5 * skin_ && grid_.cost(shell_for(disk, skin), is_point(disk)) > 64) skin /= 2;
  return skin > 1.5 * skin_ ? skin : skin_;
}

// Gives the disk a new shell and mends the lists. Its new neighbours are left in found_, and counted.
std::size_t Lists::renew(std::uint32_t disk) {
  List& list = lists_[disk];
  const Shell old = list.shell;
  grid_.remove(class_of(disk), old, disk);
  const bool is_usual = list.count > 0 && old.reach < radius_of(disk) + 1.5 * skin_;
  list.shell = shell_for(disk, is_usual ? skin_ : next_skin(disk));
  const bool was_at_surface = list.at_surface != 0;
  note_surfaces(disk);

  room_for(list.count);
  const std::size_t lost = keep_touching(list.shell, false, padded_links(disk), was_at_surface);
  for (const Link link : std::span(found_.data(), lost)) unlink(disk, link);
  if (was_at_surface) {
    for (const Link link : lists_.links(disk)) list.at_surface |= image_of(link) != 0 ? 1 : 0;
  }
  const std::size_t gained = link_to_touching(disk, &old);
  enter_grid(disk);
  return gained;
}

inline void Lists::unlink(std::uint32_t disk, Link link) {
  lists_.remove(disk, link);
  lists_.remove(index_of(link), link_back(disk, link));
}

void Lists::admit(std::uint32_t disk) {
  lists_[disk].shell = shell_for(disk, skin_);
  note_surfaces(disk);
  link_to_touching(disk, nullptr);
  enter_grid(disk);
  after_own_event(disk, false);
}

void Lists::drop(std::uint32_t disk) {
  List& list = lists_[disk];
  grid_.remove(class_of(disk), list.shell, disk);
  list.shell.reach = 0;
  while (list.count > 0) unlink(disk, lists_.links(disk).back());
}

std::span<const Link> Lists::disks_near(Vec2 center, double reach) {
  bool repeats = false;
  std::size_t count = 0;
  for (const PeriodicImage image : world_.images())
    count = grid_.find({center - world_.shifts()[image], reach}, reach == 0, image, found_, count, repeats);
  return {found_.data(), count};
}

void Lists::enter_grid(std::uint32_t disk) {
  const ShellGrid::Class which = class_of(disk);
  if (!grid_.reserve(which, 1)) [[likely]]
    return grid_.add(which, lists_[disk].shell, disk);
  // The grid has grown, which has emptied it.
  for (std::uint32_t other = 0; other < lists_.size(); ++other) {
    if (is_listed(other) && class_of(other) == which) grid_.add(which, lists_[other].shell, other);
  }
}

// Whether a disk in this shell may have an event other than with a neighbour or an obstacle. Timers go off
// and bonds tighten anywhere, and periodic edges sweep past a drifting gas, so with those it is always true.
bool Lists::is_at_wall(const Shell& shell) const {
  if (frame_ || world_.has_timers() || world_.bonds().are_possible()) return true;
  if (predictor_.walls != nullptr && predictor_.walls->has_slab_in(square_around(shell.center, shell.reach)))
    return true;
  return !is_clear_of_the_box(shell);
}

bool Lists::is_clear_of_the_box(const Shell& shell) const {
  const Bounds inner = widened(clear_of_walls_, -shell.reach);
  const Vec2 center = shell.center;
  return center.x > inner.min.x && center.x < inner.max.x && center.y > inner.min.y && center.y < inner.max.y;
}

void Lists::note_surfaces(std::uint32_t disk) {
  List& list = lists_[disk];
  bool at_surface = is_at_wall(list.shell);
  if (!pieces_.empty()) {
    pieces_[disk].clear();
    world_.obstacles().find_near(list.shell.center, list.shell.reach, pieces_[disk]);
    at_surface |= !pieces_[disk].empty();
  }
  list.at_surface = at_surface;
}

// Copies to found_ the links whose shells touch this one, or those that do not, and counts them.
inline std::size_t Lists::keep_touching(const Shell& shell, bool touching, std::span<const Link> links,
                                        bool has_images) {
  const auto keep = [&, shell, lists = &lists_[0]](auto shift_of) {
    return keep_if(links, found_.data(), [&](Link link) {
      return touch(shell, lists[index_of(link)].shell, shift_of(link)) == touching;
    });
  };
  if (has_images) return keep([&](Link link) { return world_.shifts()[image_of(link)]; });
  return keep([](Link /*link*/) { return Vec2{-0.0, -0.0}; });  // the zero that the compiler need not add
}

// Enters the disk, and those in the grid whose shells touch its own, in each other's lists. Their links are
// left in found_, and counted.
std::size_t Lists::link_to_touching(std::uint32_t disk, const Shell* except_touching) {
  const Shell shell = lists_[disk].shell;
  const bool point = is_point(disk);
  const bool has_images = frame_ ? grid_.may_reach_images({shell.center + frame_now().position, shell.reach},
                                                          *world_.box()->bounds)
                                 : grid_.may_reach_images(shell);
  bool repeats = false;
  std::size_t count = 0;
  if (has_images) {
    for (const PeriodicImage image : world_.images()) {
      count = grid_.find({shell.center - world_.shifts()[image], shell.reach}, point, image, found_, count,
                         repeats);
    }
  } else {
    count = grid_.find(shell, point, 0, found_, 0, repeats);
  }

  Link* const found = found_.data();
  count = keep_touching(shell, true, {found, count}, has_images);
  predictor_.counts.relisted += count;
  if (except_touching != nullptr) count = keep_touching(*except_touching, false, {found, count}, has_images);
  if (repeats && count > 1) {
    std::sort(found, found + count);
    count = std::unique(found, found + count) - found;
  }
  for (const Link link : std::span(found, count)) {
    lists_.add(disk, link);
    lists_.add(index_of(link), link_back(disk, link));
  }
  return count;
}

}  // namespace carom
