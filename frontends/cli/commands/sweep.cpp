#include "carom/sweep.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "command.hpp"
#include "progress_bar.hpp"
#include "scene_arguments.hpp"
#include "system/system.hpp"
#include "values.hpp"

namespace carom::cli {
namespace {

class SweepCommand : public Command {
 public:
  std::vector<Option> options() override {
    const std::vector<Option> own{
        {"--vary", "KEY=VALUES", "A field and its values, FROM:TO:STEP or A,B,C; repeatable",
         [this](const std::string& text) { sweep_.variations.push_back(parse_variation(text)); },
         Option::Use::repeated},
        {"--zip", "", "Take the values of several --vary in step, not in every combination",
         set_flag(sweep_.zip)},
        {"--seeds", "N", "Run each point with N seeds, counting up from the scene's",
         store(sweep_.seeds, parse_count, 1)},
        {"-o,--output", "FILE.csv", "Write a row per run", store(outputs_.runs)},
        {"--means", "FILE.csv", "Write a row per point, averaged over its seeds", store(outputs_.means)},
        {"--report", "FILE.html", "Write one page with the means, plots and theory", store(outputs_.report)},
        {"--json", "", "Print both tables as one JSON object", set_flag(json_)},
        {"--checkpoint", "FOLDER", "Keep the progress there, also once the sweep is complete",
         store(outputs_.checkpoint)},
        {"--checkpoint-seconds", "S", "Seconds between the checkpoints of a run (default 600)",
         store(outputs_.checkpoint_seconds, parse_time)}};
    std::vector<Option> all = source_.after(with_run_options(sweep_.plan, own, sweep_.sampling));
    std::erase_if(all, [](const Option& option) { return option.names == "--halo"; });
    for (Option& option : all) {
      if (option.names == "--threads")
        option.help = "Runs at a time; by default one per allowed core; same result";
    }
    return all;
  }

  int execute() override {
    if (!sweep_.sampling.names.empty() && !sweep_.sampling.folder) sweep_.sampling.folder = "measurements";
    check(outputs_, source_.scene);
    sweep_.scene = load_scene(source_.scene, source_.overrides, source_.reading);
    sweep_.options = source_.engine;
    const SweepResult result = run_with_progress();
    const bool is_for_a_person = outputs_.runs || outputs_.means || os::is_terminal(stdout);
    print(json_ ? to_json(result) : is_for_a_person ? to_text(sweep_, result) : csv_of(result.runs));
    if (!result.note.empty()) tell(result.note);

    if (result.unfinished > 0) return interrupted_status();
    return result.refused > 0 ? bad_input : result.failed > 0 ? cannot_go_on : done;
  }

 private:
  [[nodiscard]] SweepResult run_with_progress() const {
    ProgressBar bar;
    bool started = false;
    return run(sweep_, outputs_, [&](const SweepProgress& progress) {
      if (!std::exchange(started, true)) {
        defer_signals();
        if (const std::string note = opening_note(progress); !note.empty()) tell(note);
      }
      bar.show(progress.fraction, progress.seconds,
               fmt::format("{} of {} runs", grouped(progress.finished), grouped(progress.runs)));
      return !interrupted();
    });
  }

  static std::string csv_of(const Table& table) {
    std::ostringstream out;
    write_csv(out, table);
    return out.str();
  }

  SceneArguments source_;
  Sweep sweep_;
  SweepOutputs outputs_;
  bool json_ = false;
};

const Registration<SweepCommand> sweep_registration(
    15, "sweep", "Run a scene for each value of some fields, on all cores",
    R"(KEY is a field of the scene, as for --set. The means are printed; but with no CSV file named, a pipe
or a redirection gets the CSV. With an output file, an interrupted sweep goes on when the same
command is run again.

Examples:
  carom sweep gas --vary gas.packing=0.1:0.6:0.1 --warmup 1e5 --collisions 1e6
  carom sweep gas --vary gas.packing=0.1:0.65:0.05 --vary gas.disks=100,1000 --seeds 4 \
      --warmup 1e6 --collisions 1e7 -o eos.csv --report eos.html)");

}  // namespace
}  // namespace carom::cli
