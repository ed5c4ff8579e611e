#include <set>

#include "base/files/output_file.hpp"
#include "carom/parts/checkpoint_file.hpp"
#include "carom/save.hpp"
#include "formats/frame_file.hpp"
#include "formats/lammps/dump_losses.hpp"
#include "formats/scene_file.hpp"
#include "recipes/expand.hpp"
#include "scene/features.hpp"
#include "scene/json/to_json.hpp"

namespace carom {
namespace {

void copy_frame(SceneFile& from, std::size_t index, bool with_colors, FrameFile& to, DumpLosses& losses) {
  const FileFrame frame = from.read(index);
  Start start;
  try {
    start = expand(frame.scene);
  } catch (const InputError& error) {
    from.refuse_start(error, frame);
  }
  const auto disk = [&](std::size_t i) {
    const Particle& particle = start.particles[i];
    return DiskState{i < frame.numbers.size() ? frame.numbers[i] : std::uint32_t(i),
                     particle.position,
                     particle.velocity,
                     particle.radius,
                     particle.mass,
                     i < frame.crossings.size() ? frame.crossings[i] : std::array<std::int32_t, 2>{},
                     i < frame.scene.disks.size() ? frame.scene.disks[i].spin : Spin{}};
  };
  const auto appearance = [&](std::size_t i) -> const Appearance& {
    return start.appearances[start.particles[i].appearance];
  };
  const auto age = [&](std::size_t i) { return i < frame.scene.disks.size() ? frame.scene.disks[i].age : 0; };
  losses.add(start.surroundings);
  losses.add(start.appearances);
  FrameHead head{std::move(start.surroundings), frame.time, frame.step.value_or(index)};
  head.has_colors = with_colors;
  to.write(std::move(head), {start.particles.size(), disk, appearance, nullptr, age});
}

void pass_on(const std::optional<Message>& warning, const ReadOptions& reading) {
  if (warning && reading.note) reading.note(*warning);
}

std::size_t copy_frames(const std::string& name, const std::string& path, FrameFormat format,
                        const std::vector<Override>& overrides, const ReadOptions& reading) {
  SceneFile from(name, overrides, reading);
  const std::size_t first = reading.frame ? from.chosen_frame() : 0;
  const std::size_t count = reading.frame ? 1 : from.frames();
  FrameFile to(path, format, count);
  // A file needs its optional columns from its first frame on. The first and the last frame decide on them.
  bool has_spins = false;
  bool has_colors = false;
  for (const std::size_t index : std::set{first, first + count - 1}) {
    const FileFrame frame = from.read(index);
    has_spins = has_spins || frame.has_spins || features_ever(frame.scene).has(Feature::spin);
    for (const Disk& disk : frame.scene.disks) has_colors = has_colors || !disk.appearance.color.empty();
  }
  to.open(has_spins);
  DumpLosses losses;
  for (std::size_t index = first; index < first + count; ++index)
    copy_frame(from, index, has_colors, to, losses);
  to.close();
  if (format == FrameFormat::lammps) pass_on(losses.warning(path), reading);
  return count;
}

}  // namespace

std::size_t convert(const std::string& file_or_example, const std::string& path,
                    const std::vector<Override>& overrides, const ReadOptions& reading) {
  const bool to_checkpoint = extension_of(path) == ".carom";
  if (!to_checkpoint) check_state_format(path);
  check_outputs({path}, {file_or_example});
  if (to_checkpoint) {
    save_checkpoint(path, open_experiment(file_or_example, overrides, {}, reading));
  } else if (is_checkpoint(file_or_example)) {
    const Simulation simulation = open_simulation(file_or_example, overrides, {}, reading);
    write_state(path, simulation);
    pass_on(what_is_lost_in(path, simulation), reading);
  } else if (const std::optional<FrameFormat> format = frame_format(path)) {
    return copy_frames(file_or_example, path, *format, overrides, reading);
  } else {
    const Scene scene = load_scene(file_or_example, overrides, reading);
    write_file(path, [&](std::ostream& out) {
      write_scene(out, scene, scene.disks.size(), [&](std::size_t i) { return scene.disks[i]; });
    });
  }
  return 1;
}

}  // namespace carom
