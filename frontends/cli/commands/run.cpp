#include "carom/run.hpp"

#include <optional>

#include "carom/events_csv.hpp"
#include "carom/output_file.hpp"
#include "carom/summary.hpp"
#include "command.hpp"
#include "console.hpp"
#include "progress_bar.hpp"
#include "scene_arguments.hpp"
#include "signals.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

// A name with no extension, such as /dev/stdout, gets the same format.
std::string with_extension(const std::string& path, const std::string& wanted) {
  const std::string extension = extension_of(path);
  if (extension.empty() || extension == wanted) return path;
  throw InputError("cannot write " + path + " as " + extension + ". Give it the extension " + wanted + ".");
}

class RunCommand : public Command {
 public:
  std::vector<Option> options() override {
    return source_.after({
        {"--until", "T", "Stop at simulated time T, after the events at T",
         [this](const std::string& text) { plan_.until = parse_time(text); }},
        {"--collisions", "K", "Stop after K disk-disk collisions, not counting the warm-up",
         [this](const std::string& text) { plan_.collisions = parse_count(text); }},
        {"--warmup", "K", "Run K collisions first, left out of counts, events and timing",
         [this](const std::string& text) { plan_.warmup = parse_count(text); }},
        {"--json", "", "Print the summary as one JSON object", set_flag(json_)},
        {"--final", "FILE.json", "Write the state at the stop, as a scene with every disk listed",
         [this](const std::string& text) { final_path_ = with_extension(text, ".json"); }},
        {"--events", "FILE.csv", "Write a row per collision, those with walls too",
         [this](const std::string& text) { events_path_ = with_extension(text, ".csv"); }},
    });
  }

  int execute() override {
    check_outputs(output_paths(), {source_.scene});
    Simulation simulation = source_.open();
    simulation.run({.effort = 0});  // the last of the set-up, during which there is nothing to save
    defer_signals();

    const RunResult result = run_to_files(simulation);
    const Summary summary = summarize(simulation, result);
    print(json_ ? to_json(summary) : to_text(summary));
    if (const std::string note = ending_note(result); !note.empty()) tell(note);

    if (result.ending == Ending::cancelled) return interrupted_status();
    return result.failed() ? cannot_go_on : done;
  }

 private:
  [[nodiscard]] std::vector<std::string> output_paths() const {
    std::vector<std::string> paths;
    for (const std::optional<std::string>& path : {final_path_, events_path_}) {
      if (path) paths.push_back(*path);
    }
    return paths;
  }

  RunResult run_to_files(Simulation& simulation) const {
    std::vector<Observer*> observers;
    std::optional<OutputFile> events_file;
    std::optional<EventsCsv> events;
    if (events_path_) observers.push_back(&events.emplace(events_file.emplace(*events_path_).stream()));

    RunResult result = run(simulation, plan_, observers, ProgressBar().follow());

    if (events_file) events_file->commit();
    if (final_path_) {
      OutputFile file(*final_path_);
      write_state_json(file.stream(), simulation);
      file.commit();
    }
    return result;
  }

  SceneArguments source_;
  RunPlan plan_;
  bool json_ = false;
  std::optional<std::string> final_path_;
  std::optional<std::string> events_path_;
};

const Registration<RunCommand> run_registration(
    10, "run", "Simulate a scene and print a summary",
    R"(The first limit reached stops the run. With none, the scene's "until" does, or else 100 events
per disk. Counts may be written 1e9. Ctrl-C stops early and still writes the outputs.

Examples:
  carom run brownian
  carom run gas --set gas.packing=0.7 --warmup 1e5 --collisions 1e7 --json
  carom run scene.json --until 10 --final end.json --events collisions.csv)");

}  // namespace
}  // namespace carom::cli
