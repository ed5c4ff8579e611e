#include "readers/scene_file.hpp"

#include <algorithm>
#include <cmath>

#include "carom/output_file.hpp"
#include "carom/separate.hpp"
#include "readers/gsd.hpp"
#include "readers/lines.hpp"
#include "scene/from_json.hpp"
#include "scene/geometry.hpp"
#include "scene/overrides.hpp"
#include "scene/validate.hpp"

namespace carom {
namespace {

// algs4 and XYZ both start with a count. After it algs4 has nothing but numbers.
std::string format_of_text(const Input& input, std::size_t start) {
  if (std::string_view("{[/").find(input.bytes[start]) != std::string::npos) return "json";
  Lines lines(input);
  while (lines.next_filled() && trimmed(lines.text()).starts_with('#')) {
  }
  if (!to_count(trimmed(lines.text()))) return "csv";
  std::vector<std::string_view> words;
  for (int row = 0; row < 2 && lines.next_filled();) {
    lines.split(words);
    if (words.empty() || words[0].starts_with('#')) continue;
    if (!to_number(words[0])) return "xyz";
    if (words.size() == 9) break;
    ++row;
  }
  return "algs4";
}

// "json", "csv", "algs4", "xyz" or "gsd": from the options, or else the extension, or else the contents.
std::string format_of(const Input& input) {
  const std::size_t start = input.bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == std::string_view::npos) input.refuse(0, {"empty_file", "the file is empty."});
  if (!input.options.format.empty()) return input.options.format;
  if (input.bytes.starts_with(gsd::magic_bytes)) return "gsd";
  const std::string extension = extension_of(std::string(input.name));
  if (extension == ".json" || extension == ".gsd") return extension.substr(1);
  if (extension == ".csv" || extension == ".tsv" || extension == ".tab") return "csv";
  if (extension == ".xyz" || extension == ".extxyz") return "xyz";
  if (input.bytes.starts_with("PK\x03\x04") || input.bytes.starts_with("\x1f\x8b")) {
    input.refuse(
        0, {"packed_file",
            "this is a workbook or a compressed file. Save the sheet as CSV UTF-8, or unpack the file."});
  }
  return format_of_text(input, start);
}

std::unique_ptr<FrameReader> reader_for(const Input& input) {
  const std::string format = format_of(input);
  if (format == "csv") return table_reader(input);
  if (format == "algs4") return algs4_reader(input);
  if (format == "xyz") return xyz_reader(input);
  if (format == "gsd") return gsd_reader(input);
  if (format == "json") return nullptr;
  input.refuse(0, {"unknown_format", "{} is not a format: json, csv, algs4, xyz or gsd.", excerpt(format)});
}

bool sets(const std::vector<Override>& overrides, std::string_view start) {
  return std::any_of(overrides.begin(), overrides.end(),
                     [&](const Override& change) { return change.key.starts_with(start); });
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

}  // namespace

SceneFile::SceneFile(const Input& input, const std::vector<Override>& overrides,
                     const std::function<void()>& between_frames)
    : input_(input), overrides_(overrides), reader_(reader_for(input_)), frames_(reader_ ? 0 : 1) {
  for (; reader_ && reader_->find_next(); ++frames_) {
    if (between_frames) between_frames();
  }
  if (frames_ == 0) input_.refuse(0, {"no_disks", "the file holds no disks."});
}

std::size_t SceneFile::chosen_frame() const {
  const auto count = std::int64_t(frames_);
  const std::int64_t frame = input_.options.frame.value_or(-1);
  if (frame >= count || frame < -count) {
    input_.refuse(0,
                  {"no_such_frame", "there is no frame {}: the file has {}, numbered from 0.", frame, count});
  }
  if (count > 1 && !input_.options.frame) {
    input_.note(0,
                {"last_frame_taken", "this is the last of {} frames. For another, pass {@frame K}.", count});
  }
  return std::size_t(frame < 0 ? count + frame : frame);
}

FileFrame SceneFile::read(std::size_t index) {
  FileFrame frame;
  if (reader_) {
    frame = reader_->read(index);
    if (frame.time && !std::isfinite(*frame.time)) frame.time.reset();
  } else {
    frame.scene = parse_scene(input_.bytes, input_.name, overrides_);
  }
  try {
    fill_in(frame);
    if (!std::exchange(noted_, true)) note_gaps(frame);
    if (input_.options.separate) {
      const Message moves = to_message(separate(frame.scene));
      input_.note(0, frames_ > 1 ? Message{"in_frame", "frame {}: {cause}", index, moves} : moves);
    }
  } catch (const InputError& error) {
    throw located(error, frame);
  }
  return frame;
}

void SceneFile::fill_in(FileFrame& frame) const {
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
  validate(frame.scene);
  sort_changes(frame.scene.changes);
  if (reader_) wrap_positions(frame);
}

void SceneFile::note_gaps(const FileFrame& frame) const {
  const Scene& scene = frame.scene;
  if (!reader_ || scene.disks.empty()) return;
  if (!frame.tells_surroundings && !scene.box) {
    input_.note(0, {"no_box_in_file",
                    "the file has no box, so the disks move in the open plane. For walls, pass {@box W,H}."});
  }
  if (!frame.has_velocities && !sets(overrides_, "disks.velocity")) {
    input_.note(0, {"no_velocities", "the file has no velocities, so the disks start at rest."});
  }
  if (!scene.disks[0].mass && !scene.density) {
    input_.note(0, {"no_masses",
                    "the file has no masses, so each is 1. For others, pass {@mass M} or {@set density=D}."});
  }
}

InputError SceneFile::located(const InputError& error, const FileFrame& frame) const {
  if (!reader_ && !error.field().empty()) return locate(error, input_.bytes, input_.name, overrides_);
  const std::vector<std::string_view> path = split_path(error.field());
  const std::size_t disk =
      path.size() > 1 && path[0] == "disks" ? as_index(path[1]).value_or(SIZE_MAX) : SIZE_MAX;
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
