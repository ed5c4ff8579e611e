#include "experiment/outputs.hpp"

#include "carom/checkpoint.hpp"
#include "carom/events_csv.hpp"
#include "carom/growing_file.hpp"
#include "carom/output_file.hpp"
#include "carom/save.hpp"
#include "measure/sampled/sampler.hpp"

namespace carom {
namespace {

class EventsFile : public Observer {
 public:
  EventsFile(const std::string& path, GrowingFile::Appear appear) : file_(path, appear) {}

  [[nodiscard]] bool wants_collisions() const override { return true; }
  [[nodiscard]] std::string saved_name() const override { return "events " + file_.name(); }
  void transfer(Archive& archive) override { archive(file_); }

  void start(const Simulation& /*simulation*/, const Baseline& /*baseline*/) override {
    rows_.emplace(file_.stream(), file_.open());
  }
  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) override {
    rows_->write(collisions);
  }
  void finish(const Simulation& /*simulation*/) override { file_.close(); }

 private:
  GrowingFile file_;
  std::optional<EventsCsv> rows_;
};

}  // namespace

void check(const Outputs& outputs, const std::string& source) {
  std::vector<std::string> paths;
  const auto add = [&](const std::optional<std::string>& path, const std::string& extension) {
    if (!path) return;
    check_extension(*path, extension);
    paths.push_back(*path);
  };
  if (outputs.final_state) check_state_format(paths.emplace_back(*outputs.final_state));
  if (outputs.trajectory) check_trajectory_format(paths.emplace_back(*outputs.trajectory), outputs.every);
  add(outputs.events, ".csv");
  add(outputs.report, ".html");
  check(outputs.sampling);
  for (const std::string& path : paths_to_check(outputs.sampling)) paths.push_back(path);
  if (is_checkpoint(source)) check_outputs(paths, {source});
  add(outputs.checkpoint, ".carom");
  check_outputs(paths, {is_checkpoint(source) ? "" : source});
  if (!(outputs.checkpoint_seconds >= 0)) {
    refuse({"negative_checkpoint_seconds", "the seconds between checkpoints must be 0 or more, not {}.",
            outputs.checkpoint_seconds});
  }
}

std::vector<std::unique_ptr<Observer>> make_observers(const Outputs& outputs) {
  std::vector<std::unique_ptr<Observer>> observers;
  // A checkpoint counts on the rows before it.
  const auto appear = outputs.checkpoint ? GrowingFile::Appear::at_once : GrowingFile::Appear::when_closed;
  if (outputs.events) observers.push_back(std::make_unique<EventsFile>(*outputs.events, appear));
  if (outputs.trajectory)
    observers.push_back(std::make_unique<TrajectoryFile>(*outputs.trajectory, outputs.every));
  return observers;
}

void write_results(const Outputs& outputs, const Experiment& experiment, const Summary& summary) {
  if (outputs.final_state) write_state(*outputs.final_state, experiment.simulation);
  if (outputs.report) {
    OutputFile file(*outputs.report);
    file.stream() << to_html(experiment, summary);
    file.commit();
  }
}

}  // namespace carom
