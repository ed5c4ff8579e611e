#include "carom/save.hpp"

#include <fmt/format.h>

#include "base/even_times.hpp"
#include "base/files/output_file.hpp"
#include "formats/frame_file.hpp"
#include "formats/lammps/dump_losses.hpp"
#include "scene/actions.hpp"
#include "scene/features.hpp"
#include "scene/json/to_json.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

bool has_spins(const Simulation& simulation) {
  return parts_of(simulation).trajectory.globals().columns.has<DiskSpin>();
}

FrameHead head_of(const Simulation& simulation) {
  return {.surroundings = simulation.surroundings(),
          .time = simulation.time(),
          .step = simulation.totals().collisions};
}

class TrajectoryFile : public SavedObserver {
 public:
  TrajectoryFile(const std::string& path, double every)
      : file_(path, frame_format(path).value_or(FrameFormat::csv), std::nullopt), every_(every) {}

  [[nodiscard]] double next_time() const override { return even_time(next_, every_); }
  [[nodiscard]] std::string saved_name() const override { return "trajectory " + file_.name(); }

  void start(const Simulation& simulation, const Baseline& /*baseline*/) override {
    next_ = std::max(next_, first_even_time(simulation.time(), every_));
    file_.open(has_spins(simulation) || features_ever(simulation).has(Feature::spin));
  }

  void at_time(const Simulation& simulation) override {
    FrameHead head = head_of(simulation);
    head.time = next_time();  // the clock's own sum may differ in the last digit
    for (const Change& change : simulation.given_scene().changes) {
      const Disk* added = effects_of(change.action).added_disk;
      if (added != nullptr && !added->appearance.color.empty()) head.has_colors = true;
    }
    file_.write(std::move(head), disks_of(simulation));
    ++next_;
  }

  void finish(const Simulation& /*simulation*/) override { file_.close(); }

  void transfer(Archive& archive) override {
    archive.expect(every_, fmt::format("cannot continue {} with another time between frames. Keep it, or "
                                       "choose another file name.",
                                       file_.name()));
    archive(file_, next_);
  }

 private:
  FrameFile file_;
  double every_;
  std::uint64_t next_ = 0;  // the multiple of every_ that is due
};

}  // namespace

void check_state_format(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension.empty() || extension == ".json" || frame_format(path)) return;
  refuse({"not_a_scene_extension",
          "cannot write {} as {}. Give it the extension .json, .csv, .tsv, .xyz, .gsd or .lammpstrj.", path,
          extension});
}

void check_trajectory_format(const std::string& path, double every) {
  if (!extension_of(path).empty() && !frame_format(path)) {
    refuse(
        {"not_a_trajectory_extension",
         "cannot write the trajectory {} as {}. Give it the extension .gsd, .xyz, .lammpstrj, .csv or .tsv.",
         path, extension_of(path)});
  }
  if (!(every > 0 && every <= largest_time)) {
    refuse({"every_not_above_zero", "the time between frames must be above 0, not {}.", every});
  }
}

void write_state_json(std::ostream& out, const Simulation& simulation) {
  const DiskSource source = disks_of(simulation);
  write_scene(out, simulation.surroundings(), source.size, [&](std::size_t index) {
    Disk listed = simulation.listed_disk(index);
    listed.position = source.disk(index).position;
    return listed;
  });
}

void write_state(const std::string& path, const Simulation& simulation) {
  check_state_format(path);
  if (const std::optional<FrameFormat> format = frame_format(path)) {
    FrameFile file(path, *format, 1);
    file.open(has_spins(simulation));
    file.write(head_of(simulation), disks_of(simulation));
    file.close();
  } else {
    write_file(path, [&](std::ostream& out) { write_state_json(out, simulation); });
  }
}

std::optional<Message> what_is_lost_in(const std::string& path, const Simulation& simulation) {
  if (frame_format(path) != FrameFormat::lammps) return std::nullopt;
  DumpLosses losses;
  losses.add(simulation.given_scene());
  losses.add(simulation.surroundings());
  losses.add(state_of(simulation).appearances);
  return losses.warning(path);
}

std::unique_ptr<Observer> trajectory_writer(const std::string& path, double every) {
  return resumable_trajectory_writer(path, every);
}

std::unique_ptr<SavedObserver> resumable_trajectory_writer(const std::string& path, double every) {
  check_trajectory_format(path, every);
  return std::make_unique<TrajectoryFile>(path, every);
}

}  // namespace carom
