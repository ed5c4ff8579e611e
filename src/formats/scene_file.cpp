#include "formats/scene_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/any_of.hpp"
#include "base/words.hpp"
#include "carom/separate.hpp"
#include "formats/choose_reader.hpp"
#include "formats/frames/inertia.hpp"
#include "geometry/shapes.hpp"
#include "recipes/gases.hpp"
#include "scene/json/from_json.hpp"
#include "scene/json/overrides.hpp"
#include "scene/spin.hpp"
#include "scene/validate/validate.hpp"

namespace carom {
namespace {

// Programs for spheres write three parts of spin, whatever the model.
bool drop_impossible_spin(Scene& scene) {
  bool has_dropped = false;
  for (Disk& disk : scene.disks) {
    const Spin kept = disk.radius == 0 ? Spin{} : (has_balls(scene) ? disk.spin : Spin{0, 0, disk.spin.z});
    has_dropped = std::exchange(disk.spin, kept) != kept || has_dropped;
  }
  return has_dropped;
}

// A stored scene's bonds count the disks in order of number, and a spreadsheet may have sorted the rows.
void follow_sorted_rows(FileFrame& frame) {
  const std::vector<std::uint32_t>& numbers = frame.numbers;
  if (frame.scene.bonds.empty() || std::is_sorted(numbers.begin(), numbers.end())) return;
  const std::vector<std::uint32_t> rows = sorted_order(numbers);
  const auto row_of = [&](std::uint32_t disk) { return disk < rows.size() ? rows[disk] : disk; };
  for (Bond& bond : frame.scene.bonds) {
    bond.disk = row_of(bond.disk);
    if (bond.other) bond.other = row_of(*bond.other);
  }
}

bool sets(const std::vector<Override>& overrides, std::string_view start) {
  return any_of(overrides, [&](const Override& change) { return change.key.starts_with(start); });
}

void apply_options(Scene& scene, const ReadOptions& options) {
  if (options.box) (scene.box ? *scene.box : scene.box.emplace()).bounds = options.box;
  if (options.periodic && scene.box) scene.box->periodic = *options.periodic;
  if (options.periodic && !scene.box && ((*options.periodic)[0] || (*options.periodic)[1])) {
    refuse({"periodic_needs_box", "there is no box to make periodic. Pass {@box} too."});
  }
  if ((options.radius || options.mass) && scene.disks.empty() && !scene.gases.empty()) {
    refuse(
        {"options_for_listed_disks",
         "{@radius} and {@mass} are for listed disks. For a gas, pass {@set gas.radius=R} or gas.mass=M."});
  }
  for (Disk& disk : scene.disks) {
    if (options.radius) disk.radius = *options.radius;
    if (options.mass) disk.mass = options.mass;
  }
}

// Other programs keep positions that have left a periodic box, which are the same places.
void wrap_positions(FileFrame& frame) {
  const std::optional<Box>& box = frame.scene.box;
  if (!box || !box->bounds) return;
  const Bounds& bounds = *box->bounds;
  const Vec2 period = periods(frame.scene);
  for (std::size_t i = 0; i < frame.scene.disks.size(); ++i) {
    for (int axis = 0; axis < 2; ++axis) {
      double& place = frame.scene.disks[i].position[axis];
      if (period[axis] == 0 || (place >= bounds.min[axis] && place <= bounds.max[axis])) continue;
      const double turns = std::floor((place - bounds.min[axis]) / period[axis]);
      place = std::clamp(place - turns * period[axis], bounds.min[axis], bounds.max[axis]);
      frame.crossings.resize(frame.scene.disks.size());
      frame.crossings[i][axis] = crossings_of({frame.crossings[i][axis] + turns, 0})[0];
    }
  }
}

void give_ages(FileFrame& frame) {
  for (std::size_t i = 0; i < frame.scene.disks.size() && !frame.ages.empty(); ++i) {
    const auto found = frame.ages.find(i < frame.numbers.size() ? frame.numbers[i] : i);
    if (found != frame.ages.end()) frame.scene.disks[i].age = found->second;
  }
}

}  // namespace

SceneFile::SceneFile(const Input& input, const std::vector<Override>& overrides)
    : input_(input), overrides_(overrides) {
  find_frames();
}

SceneFile::SceneFile(const std::string& file_or_example, const std::vector<Override>& overrides,
                     const ReadOptions& reading)
    : source_(file_or_example), input_{file_or_example, source_->bytes(), reading}, overrides_(overrides) {
  find_frames();
}

void SceneFile::find_frames() {
  refuse_binary_file(input_);
#ifndef __EMSCRIPTEN__
  if (!input_.options.encoding.empty()) input_.bytes = decoded_ = decoded(input_);
#endif
  reader_ = reader_for(input_);
  frames_ = reader_ ? 0 : 1;
  for (; reader_ && reader_->find_frame(frames_); ++frames_) {
    if (source_) source_->release();
  }
  if (frames_ == 0) input_.refuse({"no_disks", "the file holds no disks."});
}

std::size_t SceneFile::chosen_frame() const {
  const auto count = std::int64_t(frames_);
  const std::int64_t frame = input_.options.frame.value_or(-1);
  if (frame >= count || frame < -count) {
    input_.refuse({"no_such_frame", "there is no frame {}: the file has {}, numbered from 0.", frame, count});
  }
  if (count > 1 && !input_.options.frame) {
    input_.note({"last_frame_taken", "this is the last of {} frames. For another, pass {@frame K}.", count});
  }
  return std::size_t(frame < 0 ? count + frame : frame);
}

FileFrame SceneFile::read(std::size_t index) {
  FileFrame frame;
  if (reader_) {
    frame = reader_->read(index, !noted_);
    follow_sorted_rows(frame);
    if (frame.time && !std::isfinite(*frame.time)) frame.time.reset();
    give_ages(frame);
  } else {
    frame.scene = parse_scene(input_.bytes, input_.name, overrides_);
  }
  try {
    fill_in(frame);
    if (!std::exchange(noted_, true)) note_gaps(frame);
    if (input_.options.separate) {
      const Message moves = to_message(separate(frame.scene));
      input_.note(frames_ > 1 ? Message{"in_frame", "frame {}: {cause}", index, moves} : moves);
    }
  } catch (const InputError& error) {
    throw located(error, frame);
  }
  if (source_) source_->release();
  return frame;
}

void SceneFile::fill_in(FileFrame& frame) {
  if (!frame.has_radii && !frame.scene.disks.empty() && !input_.options.radius &&
      !sets(overrides_, "disks.radius")) {
    refuse({"no_radius", "the file gives no radius or diameter. Add one, or pass {@radius R}."});
  }
  apply_options(frame.scene, input_.options);
  if (reader_ && !overrides_.empty()) {
    const std::size_t count = frame.scene.disks.size();
    apply_overrides(frame.scene, overrides_);
    if (frame.scene.disks.size() != count) {
      frame.lines = {};
      frame.numbers = {};
      frame.crossings = {};
    }
  }
  if (reader_ && drop_impossible_spin(frame.scene) && !std::exchange(noted_spin_, true)) {
    input_.note(
        {"spin_dropped",
         "spin about x and y is left out, since only balls on a table have it. Points have none at all."});
  }
  if (!sets(overrides_, "inertia")) adopt_inertia(input_, frame, !noted_);
  validate(frame.scene);
  sort_changes(frame.scene.changes);
  if (reader_) wrap_positions(frame);
  if (const std::optional<double> temperature = input_.options.temperature) {
    give_temperature(frame.scene, *temperature);
    frame.has_velocities = true;
  }
}

void SceneFile::note_gaps(const FileFrame& frame) const {
  const Scene& scene = frame.scene;
  if (!reader_ || scene.disks.empty()) return;
  if (!frame.tells_surroundings && !scene.box) {
    input_.note({"no_box_in_file",
                 "the file has no box, so the disks move in the open plane. For walls, pass {@box W,H}."});
  }
  if (!frame.has_velocities && !sets(overrides_, "disks.velocity")) {
    input_.note({"no_velocities",
                 "the file has no velocities, so the disks start at rest. To set them moving, pass "
                 "{@temperature KT}."});
  }
  if (!scene.disks[0].mass && !scene.density) {
    input_.note({"no_masses",
                 "the file has no masses, so each is 1. For others, pass {@mass M} or {@set density=D}."});
  }
}

InputError SceneFile::located(const InputError& error, const FileFrame& frame) const {
  if (!reader_ && !error.field().empty()) return locate(error, input_.bytes, input_.name, overrides_);
  const std::vector<std::string_view> path = split_path(error.field());
  const std::size_t disk =
      path.size() > 1 && path[0] == "disks" ? to_count(path[1]).value_or(SIZE_MAX) : SIZE_MAX;
  const std::size_t line = disk < frame.lines.size() ? frame.lines[disk] : 0;
  return InputError(input_.at(line, error.message()), error.field());
}

void SceneFile::refuse_start(const InputError& error, const FileFrame& frame) const {
  if (error.field().empty()) throw error;  // about the engine's options, not the file
  // The fields have been checked, so what is still wrong with a disk is its place.
  const bool mendable = error.field().starts_with("disks.") && !input_.options.separate;
  const Message advised{"may_separate",
                        "{cause}\nOr pass {@separate}, which mends overlaps with small moves.",
                        error.message()};
  throw located(mendable ? InputError(advised, error.field()) : error, frame);
}

}  // namespace carom
