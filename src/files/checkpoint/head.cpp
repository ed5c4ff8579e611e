// The head holds the scene as JSON, and of the world only what a run can change.
#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <utility>

#include "carom/archive.hpp"
#include "carom/scene_json.hpp"
#include "files/checkpoint/pieces.hpp"
#include "recipes/expand.hpp"
#include "scene/checks.hpp"
#include "scene/to_json.hpp"
#include "scene/validate.hpp"

namespace carom::checkpoint {
namespace {

// Cuts text into blocks as it comes, since a scene may list a million disks.
class SceneBlocks : public std::streambuf {
 public:
  explicit SceneBlocks(std::ostream& out) : out_(out) {}

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    if (text_.size() >= std::size_t{1} << 20U) sync();
    text_.append(bytes, count);
    return count;
  }
  int_type overflow(int_type byte) override {
    text_ += traits_type::to_char_type(byte);
    return byte;
  }
  int sync() override {
    write_block(out_, Part::scene, std::exchange(text_, {}));
    return 0;
  }

 private:
  std::ostream& out_;
  std::string text_;
};

void transfer_world(Archive& archive, State& state, std::uint32_t& disks) {
  Scene& scene = state.surroundings;
  archive(disks, scene.gravity, scene.restitution, scene.wall_restitution);
  if (auto& box = scene.box)
    archive(box->bounds->min, box->bounds->max, box->wall_velocity, box->wall_temperature);
  archive(state.obstacle_numbers, state.changes_made, state.next_disk_number, state.next_obstacle_number);
  Clock& clock = state.clock;
  archive(clock.epoch_start, clock.epoch_length, clock.events_before_epoch, clock.now, clock.stopped);
  Scales& scales = state.scales;
  archive(scales.length, scales.extent, scales.speed, scales.rest_speed, scales.has_piston);
  archive(state.totals, state.jam_score, state.jam_suspect, state.quiet_events);

  std::uint64_t count = state.appearances.size();
  archive(count);
  for (std::size_t index = 0; index < count; ++index) {
    Appearance& appearance = archive.reading() ? state.appearances.emplace_back() : state.appearances[index];
    archive(appearance.kind, appearance.color);
  }
}

void transfer_notes(Archive& archive, Notes& notes) {
  bool warm = notes.baseline.has_value();
  Baseline baseline = notes.baseline.value_or(Baseline{});
  std::vector<std::array<std::string, 2>> saved;
  for (auto& [name, bytes] : notes.saved) saved.push_back({name, std::move(bytes)});
  archive(notes.warmup, warm, baseline.time, baseline.totals, notes.meter, saved);
  if (warm) notes.baseline = baseline;
  for (auto& [name, bytes] : saved) notes.saved[name] = std::move(bytes);
}

bool is_within(double value, double least, double most) { return value >= least && value <= most; }

// The obstacles that are left, out of the scene's own and those that the changes so far have added.
void pick_obstacles(const Archive& archive, State& state) {
  Scene& scene = state.surroundings;
  archive.require(state.changes_made <= scene.changes.size(), "the count of changes");
  std::vector<Obstacle> all = std::exchange(scene.obstacles, {});
  for (std::size_t index = 0; index < state.changes_made; ++index) {
    if (const auto* add = std::get_if<Change::AddObstacle>(&scene.changes[index].action)) {
      all.push_back(add->obstacle);
    }
  }
  archive.require(state.next_obstacle_number == all.size(), "the obstacles");
  std::uint32_t least = 0;
  for (const std::uint32_t number : state.obstacle_numbers) {
    archive.require(number >= least && number < all.size(), "the obstacles");
    scene.obstacles.push_back(all[number]);
    least = number + 1;
  }
}

// A moving wall can take the box anywhere, but the other sides stay where the scene put them.
void check_box(const Archive& archive, const Box& box, const Box& given) {
  for (int wall = 0; wall < wall_count; ++wall) {
    const int axis = wall / 2;
    const auto side = [&](const Box& of) { return (wall % 2 == 0 ? of.bounds->min : of.bounds->max)[axis]; };
    const bool still =
        side(box) == side(given) && box.wall_velocity[wall] == 0 && !box.wall_temperature[wall];
    const bool sound = std::abs(side(box)) <= largest_quantity * largest_time &&
                       std::abs(box.wall_velocity[wall]) <= largest_quantity &&
                       is_within(box.wall_temperature[wall].value_or(1), smallest_quantity, largest_quantity);
    archive.require(box.periodic[axis] ? still : sound, "the box");
  }
}

void check_world(const Archive& archive, const State& state) {
  constexpr double huge = 1e300;
  const Scene& scene = state.surroundings;
  archive.require(taxicab_length(scene.gravity) <= 2 * largest_quantity &&
                      is_within(scene.restitution, 0, 1) && is_within(scene.wall_restitution, 0, 1),
                  "gravity or restitution");
  const Clock& clock = state.clock;
  archive.require(
      is_within(clock.epoch_start, 0, 2 * largest_time) && is_within(clock.epoch_length, 1 / huge, huge) &&
          is_within(clock.now, 0, clock.epoch_length) && is_within(clock.stopped, 0, largest_time) &&
          clock.events_before_epoch <= state.totals.events(),
      "the clock");
  const Scales& scales = state.scales;
  archive.require(is_within(scales.length, 1 / huge, huge) && is_within(scales.extent, 0, huge) &&
                      is_within(scales.speed, 0, huge) && is_within(scales.rest_speed, 0, huge),
                  "the scales");
  for (const Appearance& appearance : state.appearances) check_appearance(appearance, whole_scene["disks"]);
}

}  // namespace

void write_head(std::ostream& out, const Scene& scene, const State& state, std::uint32_t disks, Notes notes) {
  write_preamble(out);
  SceneBlocks blocks(out);
  std::ostream text(&blocks);
  text.exceptions(std::ios::badbit);
  write_scene(text, scene, scene.disks.size(), [&](std::size_t index) { return scene.disks[index]; });
  text.flush();

  Archive world;
  transfer_world(world, const_cast<State&>(state), disks);  // an archive that writes changes no field
  write_block(out, Part::world, world.written());
  Archive measurements;
  transfer_notes(measurements, notes);
  write_block(out, Part::measurements, measurements.written());
}

Head read_head(BlockReader& blocks) {
  Head head;
  std::string text;
  Part part = blocks.next();
  for (; part == Part::scene; part = blocks.next()) text += blocks.contents();
  head.scene = parse_scene(std::exchange(text, {}), "its scene");

  State& state = head.state;
  state.surroundings = surroundings_of(head.scene);
  const std::optional<Box> given = state.surroundings.box;
  Archive world(blocks.contents());
  world.require(part == Part::world, "the order of its blocks");
  transfer_world(world, state, head.disks);
  world.require(world.exhausted() && head.disks <= most_disks, "the world");
  pick_obstacles(world, state);
  if (given) check_box(world, *state.surroundings.box, *given);
  check_world(world, state);

  part = blocks.next();
  Archive measurements(blocks.contents());
  measurements.require(part == Part::measurements, "the order of its blocks");
  transfer_notes(measurements, head.notes);
  measurements.require(measurements.exhausted(), "the measurements");
  if (blocks.bytes_left() / record_size < head.disks) refuse_as_cut_short();
  return head;
}

}  // namespace carom::checkpoint
