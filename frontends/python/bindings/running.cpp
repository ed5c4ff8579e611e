// Running a simulation, and explaining its collisions.
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "base/text.hpp"
#include "carom/batch.hpp"
#include "carom/checkpoint.hpp"
#include "measure/means/meter.hpp"
#include "module.hpp"

namespace carom::python {
namespace {

// As on the command line, a checkpoint that another process left is resumed, and one of another scene
// refused.
void resume_once(Session& session, Experiment& experiment, const std::string& checkpoint) {
  const std::string path = std::filesystem::absolute(checkpoint).string();
  if (session.checkpoints.contains(path)) return;
  if (resume(experiment, checkpoint)) tell("resuming from " + checkpoint + ".");
  session.checkpoints.insert(path);
}

void measure_again(Session& session) {
  if (std::exchange(session.means, Session::Means::kept) != Session::Means::ended) return;
  tell("the means begin anew here, since a change was made between calls of advance().");
}

// The caller has the result also if this raises what stopped the run.
void run_session(Session& session, const Keywords& keywords, const nb::dict& result) {
  const RunPlan plan = keywords.plan();
  const Outputs outputs = keywords.outputs();
  const RecordingPlan recording = keywords.recording();
  check(outputs, session.source);

  const Session::Claim claim(session);
  measure_again(session);
  if (outputs.checkpoint) resume_once(session, claim.experiment, *outputs.checkpoint);
  std::optional<Recorder> recorder;
  std::vector<Observer*> observers;
  if (recording.every || recording.events)
    observers.push_back(&recorder.emplace(recording, claim.experiment.simulation, plan));
  Watch watch(keywords.given("progress"));
  const auto hand_over = [&](const Summary& summary) {
    result["json"] = to_json(summary);
    result["text"] = to_str(to_text(summary));
    result["failed"] = summary.run.failed();
    result["measurements"] = to_dict(summary.measurements);
    result["tables"] = to_dict(summary.tables);
    if (recorder) result["recording"] = to_dict(recorder->take(), recording, 1);
  };
  const auto hand_over_so_far = [&] {
    if (!recorder || !claim.experiment.baseline) return;
    RunResult so_far;
    so_far.ending = Ending::cancelled;
    so_far.baseline = *claim.experiment.baseline;
    hand_over(summarize(claim.experiment, so_far));
  };
  try {
    hand_over(watch.until_stopped(
        [&] { return run(claim.experiment, plan, outputs, watch.callback(), observers); }));
  } catch (const std::length_error&) {  // the recording has outgrown its share of the memory
    hand_over_so_far();
    throw;
  } catch (const std::system_error&) {
    hand_over_so_far();
    throw;
  }
  watch.raise_if_stopped();
}

// Without the summary, which costs more than a short step.
void run_to_frame(Session& session, double until) {
  const Session::Claim claim(session);
  Experiment& experiment = claim.experiment;
  if (!experiment.is_warm() || until < experiment.simulation.time())
    refuse(
        {"past_next_frame", "the simulation has run past the next frame, or has not finished its warm-up."});
  const RunPlan plan{.until = until, .collisions = {}, .warmup = 0, .baseline = experiment.baseline};
  leave_behind(experiment);
  measure_again(session);
  Watch watch;
  const RunResult result = watch.without_gil(
      [&] { return run(experiment.simulation, plan, {&*experiment.meter}, watch.callback()); });
  if (result.failed()) throw CannotGoOn(result.trouble.text);
}

// Runs a copy. A collision that has passed is replayed from the scene, which records every change.
nb::tuple explain_collision(const Session& session, const Keywords& keywords) {
  const Options options = keywords.options();
  Simulation copy = session.simulation();
  const bool of_any_sort = keywords.count("contact", 1) || is_billiard(copy);
  const auto passed = [&] { return of_any_sort ? copy.totals().contacts() : copy.totals().collisions; };
  const std::uint64_t number =
      keywords.count("contact", 1).value_or(keywords.count("collision", 1).value_or(passed() + 1));
  if (number <= passed() && copy.has_recorded_changes() && !replays_from_its_scene(session.read())) {
    refuse({"past_of_earlier_release",
            "collision {} was in carom 0.1, whose rules have been corrected since, so it cannot be replayed.",
            grouped(number)});
  }
  Watch watch(keywords.given("progress"));
  const FoundCollision found = watch.without_gil([&] {
    if (number <= passed()) copy = Simulation(copy.scene(), options);
    return (of_any_sort ? find_contact : find_collision)(copy, number, watch.callback());
  });
  if (!found.collision) {
    throw CannotGoOn("collision " + grouped(number) + " is not reached: the scene has " + grouped(passed()) +
                     ". " + ending_message(found.run).text);
  }
  const Explanation explanation = explain(*found.collision);
  return nb::make_tuple(to_json(explanation), to_text(explanation), to_svg(explanation));
}

}  // namespace

void bind_running(nb::module_& module, nb::class_<Session>& session) {
  session.def("run", run_session).def("run_to_frame", run_to_frame).def("explain", explain_collision);
  nb::class_<FrameTimes>(module, "FrameTimes")
      .def(nb::init<double, double>())
      .def("next", &FrameTimes::next)
      .def("advance", &FrameTimes::advance);
}

}  // namespace carom::python
