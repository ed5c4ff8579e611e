#include "carom/sweep.hpp"

#include <fmt/format.h>

#include <chrono>

#include "base/files/output_file.hpp"
#include "base/jobs.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "carom/checkpoint.hpp"
#include "experiment/sweep/journal.hpp"
#include "experiment/sweep/rows.hpp"
#include "measure/sampled/sampler.hpp"

namespace carom {
namespace {

using namespace sweeps;

class Sweeper {
 public:
  Sweeper(const Sweep& sweep, const SweepOutputs& outputs)
      : sweep_(sweep),
        checkpoint_seconds_(outputs.checkpoint_seconds),
        folder_(journal_folder(outputs)),
        points_(points_of(sweep)),
        outcomes_(points_.size() * sweep.seeds),
        tables_(outcomes_.size()),
        fractions_(outcomes_.size()) {
    for (std::size_t index = 0; index < outcomes_.size(); ++index) {
      if (folder_) look_up(index);
      if (outcomes_[index].empty()) pending_.push_back(index);
    }
  }

  SweepResult run(const std::function<bool(const SweepProgress&)>& on_progress) {
    if (folder_) std::filesystem::create_directory(os::path_of(*folder_));
    const auto go_on = [&] { return !on_progress || on_progress(progress()); };
    const Job job = [&](std::size_t place, const std::atomic<bool>& stopping) {
      const std::size_t index = pending_[place];
      outcomes_[index] = run_one(index, stopping);
      if (outcomes_[index].empty()) return;
      fractions_[index] = 1;
      ++finished_;
    };
    if (go_on()) run_jobs(pending_.size(), job, sweep_.options.threads, go_on);
    SweepResult result = tabulate(sweep_, points_, outcomes_);
    result.tables = joined_tables(sweep_, points_, outcomes_, tables_);
    return result;
  }

 private:
  using Timer = std::chrono::steady_clock;

  [[nodiscard]] Scene scene_of(std::size_t index) const {
    return scene_at(sweep_, points_[index / sweep_.seeds], index % sweep_.seeds);
  }

  void look_up(std::size_t index) {
    const JournalEntry entry(*folder_, scene_of(index), sweep_);
    outcomes_[index] = entry.outcome(tables_[index]);
    if (outcomes_[index].empty() && entry.was_begun_by_earlier_release() && !entry.last_checkpoint())
      ++outdated_;
  }

  // Empty if it was stopped.
  Row run_one(std::size_t index, const std::atomic<bool>& stopping) {
    const Scene scene = scene_of(index);
    std::optional<JournalEntry> entry;
    Outputs outputs;
    outputs.checkpoint_seconds = checkpoint_seconds_;
    if (folder_) outputs.checkpoint = entry.emplace(*folder_, scene, sweep_).checkpoint();
    outputs.sampling = sweep_.sampling;
    outputs.sampling.folder.reset();

    std::optional<Experiment> experiment;
    if (const auto saved = entry ? entry->last_checkpoint() : std::nullopt)
      experiment = load_checkpoint(*saved, options_);
    try {
      if (!experiment) experiment.emplace(Simulation(scene, options_));
      // Making a sampler tells whether the scene allows the measurements.
      if (!outputs.sampling.names.empty()) Sampler(outputs.sampling, experiment->simulation, std::nullopt);
    } catch (const InputError& error) {
      return refusal_of(scene, error.what());
    }
    const Summary summary = carom::run(*experiment, sweep_.plan, outputs, [&](const Progress& progress) {
      if (!progress.warming_up) fractions_[index] = progress.fraction;
      return !stopping;
    });
    if (summary.run.ending == Ending::cancelled) return {};
    Row outcome = outcome_of(experiment->simulation, summary);
    if (entry) entry->record(outcome, summary.tables);
    tables_[index] = summary.tables;
    return outcome;
  }

  [[nodiscard]] SweepProgress progress() const {
    double work = 0;
    for (const std::atomic<double>& fraction : fractions_) work += fraction;
    const std::size_t reused = outcomes_.size() - pending_.size();
    return {.runs = outcomes_.size(),
            .finished = reused + finished_,
            .reused = reused,
            .fraction = pending_.empty() ? 1 : work / double(pending_.size()),
            .seconds = std::chrono::duration<double>(Timer::now() - began_).count(),
            .outdated = outdated_};
  }

  const Sweep& sweep_;
  double checkpoint_seconds_;
  std::optional<std::string> folder_;
  Options options_{
      .engine = sweep_.options.engine, .simd = sweep_.options.simd, .threads = 1, .ranks = nullptr};
  std::vector<SweepPoint> points_;
  std::vector<Row> outcomes_;               // by point, then by seed
  std::vector<std::vector<Table>> tables_;  // of each
  std::vector<std::size_t> pending_;
  std::size_t outdated_ = 0;
  std::vector<std::atomic<double>> fractions_;
  std::atomic<std::size_t> finished_{0};
  Timer::time_point began_ = Timer::now();
};

void write_table(const std::optional<std::string>& path, const Table& table) {
  if (path) write_file(*path, [&](std::ostream& out) { write_csv(out, table); });
}

}  // namespace

void check(const SweepOutputs& outputs, const std::string& source) {
  std::vector<std::string> paths;
  if (outputs.runs) check_extension(paths.emplace_back(*outputs.runs), ".csv");
  if (outputs.means) check_extension(paths.emplace_back(*outputs.means), ".csv");
  if (outputs.report) check_extension(paths.emplace_back(*outputs.report), ".html");
  if (const std::optional<std::string> folder = journal_folder(outputs)) {
    const bool exists = std::filesystem::exists(os::status_of(*folder));
    if (exists && !std::filesystem::is_directory(os::status_of(*folder))) {
      refuse(
          {"progress_folder_is_file", "a sweep keeps its progress in a folder, but {} is a file.", *folder});
    }
    paths.push_back(exists ? *folder + "/carom.partial" : *folder);
  }
  check_outputs(paths, {source});
  Outputs each;
  each.checkpoint_seconds = outputs.checkpoint_seconds;
  check(each);
}

std::string opening_note(const SweepProgress& progress) {
  std::string note;
  if (progress.reused > 0)
    note = fmt::format("resuming: {} of {} runs are finished.", grouped(progress.reused),
                       grouped(progress.runs));
  if (progress.outdated > 0) {
    note += fmt::format(
        "{}{} of {} runs were begun by carom 0.1, and are done again, since their results have been "
        "corrected.",
        note.empty() ? "" : " ", grouped(progress.outdated), grouped(progress.runs));
  }
  return note;
}

SweepResult run(const Sweep& sweep, const SweepOutputs& outputs,
                const std::function<bool(const SweepProgress&)>& on_progress) {
  check(outputs);
  check(sweep.sampling);
  check_outputs(paths_to_check(sweep.sampling), {outputs.runs.value_or(""), outputs.means.value_or("")});
  if (sweep.options.threads > most_threads) {
    refuse({"too_many_sweep_threads", "a sweep can use {} threads at most.", most_threads});
  }
  SweepResult result = Sweeper(sweep, outputs).run(on_progress);
  const std::optional<std::string> folder = journal_folder(outputs);
  if (result.unfinished == 0 && result.refused == result.runs.rows.size()) {
    std::error_code in_use;
    if (folder) std::filesystem::remove(os::path_of(*folder), in_use);
    throw InputError(result.note);
  }
  write_table(outputs.runs, result.runs);
  write_table(outputs.means, result.means);
  for (const Table& table : result.tables) {
    if (!sweep.sampling.folder) break;
    std::filesystem::create_directory(os::path_of(*sweep.sampling.folder));
    write_table(file_of(sweep.sampling, table.name), table);
  }
  if (outputs.report) write_file(*outputs.report, to_html(sweep, result));
  if (result.unfinished == 0 && folder && !outputs.checkpoint) discard_journal(*folder);
  if (result.unfinished > 0 && folder)
    result.note += fmt::format(" The same command goes on from {}.", *folder);
  return result;
}

}  // namespace carom
