// Takes frames at the times that a Sampling asks for, and hands them to its channels.
#pragma once

#include <deque>

#include "carom/sampling.hpp"
#include "carom/summary.hpp"
#include "measure/sampled/channel.hpp"
#include "simulation/saved_observer.hpp"

namespace carom {

// Of one table. The sampling must have a folder.
std::string file_of(const Sampling& sampling, std::string_view name);
// Every file that it may write; or the folder, if that is yet to be made.
std::vector<std::string> paths_to_check(const Sampling& sampling);

class Sampler : public SavedObserver {
 public:
  // Throws InputError for a measurement that has no meaning in the scene. Given the plan of the run, the
  // default pace takes just enough frames for plots.
  Sampler(const Sampling& sampling, const Simulation& simulation, const std::optional<RunPlan>& run);

  // The tables, the means that belong in a summary, and a warning for each table that has no rows.
  void add_results(Summary& summary) const;

  [[nodiscard]] double next_time() const override;
  void start(const Simulation& simulation, const Baseline& baseline) override;
  [[nodiscard]] bool wants_collisions() const override;
  void after_slice(const Simulation& simulation, std::span<const Collision> collisions) override;
  void at_time(const Simulation& simulation) override;
  void finish(const Simulation& simulation) override;
  [[nodiscard]] std::string saved_name() const override;
  void transfer(Archive& archive) override;

 private:
  friend struct EarlierFormats;

  // Reading throws InputError if the run was begun with other settings.
  void transfer_settings(Archive& archive) const;

  Sampling sampling_;
  std::optional<RunPlan> run_;
  SamplingPlan plan_;
  std::deque<Channel> channels_;
};

}  // namespace carom
