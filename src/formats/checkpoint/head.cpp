// The head holds the scene as it was given, the state but for its disks, and the measurements.
#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <utility>

#include "base/archive.hpp"
#include "carom/scene_json.hpp"
#include "dynamics/state/state_fields.hpp"
#include "formats/checkpoint/earlier_formats.hpp"
#include "measure/means/meter.hpp"
#include "recipes/expand.hpp"
#include "scene/json/to_json.hpp"
#include "scene/validate/checks.hpp"
#include "scene/validate/validate.hpp"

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
    write_block(out_, scene_part, std::exchange(text_, {}));
    return 0;
  }

 private:
  std::ostream& out_;
  std::string text_;
};

// The count is not believed beforehand: the list grows only as its bytes are found.
void transfer_appearances(Archive& archive, State& state) {
  std::uint64_t count = state.appearances.size();
  archive(count);
  for (std::size_t index = 0; index < count; ++index) {
    Appearance& appearance = archive.reading() ? state.appearances.emplace_back() : state.appearances[index];
    archive(appearance.kind, appearance.color);
  }
}

void transfer_observations(Archive& archive, Observations& observations) {
  bool warm = observations.baseline.has_value();
  Baseline baseline = observations.baseline.value_or(Baseline{});
  archive(observations.began_in_earlier_release, observations.warmup, warm, baseline.time, baseline.totals,
          *observations.meter);
  if (warm) observations.baseline = baseline;
  transfer_observers(archive, observations.saved);
  archive(observations.warmup_contacts, observations.warmup_time);
}

bool is_within(double value, double least, double most) { return value >= least && value <= most; }

// A moving wall can take the box anywhere, but the other sides stay where the scene put them.
void check_box(const Archive& archive, const Box& box, const Box& given) {
  for (int wall = 0; wall < wall_count; ++wall) {
    const int axis = wall / 2;
    const auto side = [&](const Box& of) { return (wall % 2 == 0 ? of.bounds->min : of.bounds->max)[axis]; };
    const bool still =
        side(box) == side(given) && box.wall_velocity[wall] == 0 && !box.wall_temperature[wall];
    const bool sound = std::abs(side(box)) <= largest_quantity * largest_time;
    archive.require(box.periodic == given.periodic && (box.periodic[axis] ? still : sound), "the box");
  }
}

void check_state(const Archive& archive, const State& state, const std::optional<Box>& given) {
  constexpr double huge = 1e300;
  Scene scene = state.surroundings;
  archive.require(scene.box.has_value() == given.has_value() && (!given || scene.box->bounds), "the box");
  archive.require(scene.disks.empty() && scene.gases.empty() && state.changes_made <= scene.changes.size(),
                  "its state");
  if (given) check_box(archive, *scene.box, *given);
  if (given) scene.box->bounds = given->bounds;
  scene.changes.clear();
  validate(scene);
  const auto matches = [&]<class Column>(Column) {
    return state.columns.has<Column>() == Column::is_needed(scene);
  };
  archive.require((scene.gravity == Vec2{} || state.columns.has<ShortFlights>()) && matches(DiskKind()) &&
                      matches(ReactionTimer()) && matches(DueReaction()) && matches(ThermostatTimer()),
                  "its columns");
  archive.require((!has_wells(scene) || state.columns.has<EdgeHistory>()) &&
                      (!DiskSpin::is_needed(scene) || state.columns.has<DiskSpin>()) && matches(DiskGait()) &&
                      matches(Acceleration()) && matches(FlightTimer()),
                  "its columns");
  const auto is_unsound = [&](const Repeat& repeat) {
    return repeat.change >= state.changes_made || !state.surroundings.changes[repeat.change].every ||
           repeat.made == 0;
  };
  const auto is_unset = [](const SourceClock& clock) { return !(clock.due >= 0); };
  archive.require(!any_of(state.repeats, is_unsound) && state.sources.size() == scene.sources.size() &&
                      !any_of(state.sources, is_unset),
                  "its timers");
  archive.require(all_of(state.wall_times, [&](double time) { return is_within(time, 0, state.clock.now); }),
                  "the box");
  archive.require(kinds_of(scene).size() == scene.kinds.size(), "its kinds");
  const std::vector<std::uint32_t>& numbers = state.obstacle_numbers;
  archive.require(
      numbers.size() == scene.obstacles.size() &&
          std::adjacent_find(numbers.begin(), numbers.end(), std::greater_equal()) == numbers.end() &&
          (numbers.empty() || numbers.back() < state.next_obstacle_number),
      "the obstacles");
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

void parse_state(std::string_view json, State& state) {
  std::vector<Change> changes = std::move(state.surroundings.changes);
  static_cast<GlobalState&>(state) = parse_globals(json);
  state.surroundings.changes = std::move(changes);
}

void transfer_observers(Archive& archive, std::map<std::string, std::string>& saved) {
  std::vector<std::array<std::string, 2>> pairs;
  pairs.reserve(saved.size());
  for (auto& [name, bytes] : saved) pairs.push_back({name, std::move(bytes)});
  archive(pairs);
  for (auto& [name, bytes] : pairs) saved[name] = std::move(bytes);
}

void write_head(std::ostream& out, const Scene& scene, const State& state, std::uint32_t disks,
                Observations observations) {
  write_preamble(out);
  SceneBlocks blocks(out);
  std::ostream text(&blocks);
  text.exceptions(std::ios::badbit);
  write_scene(text, scene, scene.disks.size(), [&](std::size_t index) { return scene.disks[index]; });
  text.flush();

  Archive archive;
  std::string globals = globals_json(state);
  archive(disks, globals);
  transfer_appearances(archive, const_cast<State&>(state));  // an archive that writes changes no field
  write_block(out, state_part, archive.written());
  Archive measurements;
  transfer_observations(measurements, observations);
  write_block(out, measurements_part, measurements.written());
}

Head read_head(BlockReader& blocks) {
  Head head;
  head.format = blocks.format();
  std::string text;
  Name part = blocks.next();
  for (; part == scene_part; part = blocks.next()) text += blocks.contents();
  if (part.empty()) refuse_as_cut_short();
  head.scene = parse_scene(std::exchange(text, {}), "its scene");

  State& state = head.state;
  state.surroundings = surroundings_of(head.scene);
  const std::optional<Box> given = state.surroundings.box;
  Archive archive(blocks.contents());
  archive.require(part == state_part, "the order of its blocks");
  archive(head.disks);
  if (blocks.is_of_earlier_release()) {
    EarlierFormats::read_state(archive, head);
  } else {
    archive(text);
    parse_state(text, state);
  }
  transfer_appearances(archive, state);
  archive.require(archive.exhausted() && head.disks <= most_disks, "its state");
  check_state(archive, state, given);
  head.stored_columns = state.columns;
  open_columns(state);

  part = blocks.next();
  if (part.empty()) refuse_as_cut_short();
  Archive measurements(blocks.contents());
  measurements.require(part == measurements_part, "the order of its blocks");
  if (blocks.is_of_earlier_release()) {
    EarlierFormats::read_observations(measurements, head.observations);
  } else {
    transfer_observations(measurements, head.observations);
  }
  measurements.require(measurements.exhausted(), "the measurements");
  if (blocks.bytes_left() / record_size(head.stored_columns) < head.disks) refuse_as_cut_short();
  return head;
}

}  // namespace carom::checkpoint
