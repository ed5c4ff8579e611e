// One sampled measurement. To add one, write a Probe and list it in sampler.cpp and in sampled_names.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "base/archive.hpp"
#include "carom/table.hpp"
#include "dynamics/state/state.hpp"
#include "measure/sampled/frame.hpp"

namespace carom {

// A Sampling with its defaults filled in from the scene.
struct Settings {
  std::vector<std::string> groups;
  std::uint64_t bins = 0;
  std::uint64_t profile_bins = 0;
  std::uint64_t map_bins = 0;
  double range = 0;
  std::uint64_t lags = 0;
  double every = 0;
  std::uint64_t per_decade = 0;  // 0 for even times

  // How long after the first frame this one comes.
  [[nodiscard]] double delay_of(std::uint64_t frame) const;
};

// `share` is of the whole range; rounding may put it a hair outside.
inline std::size_t bin_of(double share, std::size_t bins) {
  return share > 0 ? std::size_t(std::min(share * double(bins), double(bins - 1))) : 0;
}

// Its value and its error, or two empty entries.
inline void append(Row& row, const std::optional<Estimate>& estimate) {
  row.insert(row.end(), {estimate ? estimate->value : Entry(), estimate ? estimate->error : Entry()});
}

using RowSink = std::function<void(const Row&)>;

class Probe {
 public:
  Probe(const Settings& settings, std::vector<std::string> columns)
      : settings_(settings), columns_(std::move(columns)) {}
  virtual ~Probe() = default;

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  // A time series gives its rows here, and a mean over the frames in results().
  virtual void sample(const Frame& frame, const RowSink& emit) = 0;
  // Called with every event, if its listing asks for those.
  virtual void note(const Collision& /*event*/, const Setting& /*setting*/, const RowSink& /*emit*/) {}
  virtual void results(const RowSink& /*emit*/) const {}
  // Adds the means that belong in the summary.
  virtual void conclude(Findings& /*findings*/) const {}
  // Why there may be no rows although there were frames.
  [[nodiscard]] virtual Message why_empty() const {
    return {"nothing_to_measure", "the scene has nothing of the kind to measure"};
  }

  virtual void transfer(Archive& /*archive*/) {}
  // After a checkpoint of format 1 or 2, forgets what its release took wrongly in a scene like this frame's.
  virtual void forget_what_was_wrong(const Frame& /*frame*/) {}
  // The fields and the columns that a checkpoint of format 1 lacks.
  virtual void transfer_later_fields(Archive& /*archive*/) {}
  [[nodiscard]] virtual std::size_t columns_in_format_1() const { return columns_.size(); }

 protected:
  const Settings& settings_;

 private:
  std::vector<std::string> columns_;
};

// The settings must outlive the probe.
std::unique_ptr<Probe> make_series(const Settings& settings);
std::unique_ptr<Probe> make_speeds(const Settings& settings);
std::unique_ptr<Probe> make_pair_distribution(const Settings& settings);
std::unique_ptr<Probe> make_global_order(const Settings& settings);
std::unique_ptr<Probe> make_order_correlation(const Settings& settings);
std::unique_ptr<Probe> make_displacement(const Settings& settings);
std::unique_ptr<Probe> make_velocity_correlation(const Settings& settings);
std::unique_ptr<Probe> make_profiles(const Settings& settings);
std::unique_ptr<Probe> make_local_order(const Settings& settings);
std::unique_ptr<Probe> make_clusters(const Settings& settings);
std::unique_ptr<Probe> make_absorptions(const Settings& settings);
std::unique_ptr<Probe> make_transport(const Settings& settings);
std::unique_ptr<Probe> make_stress(const Settings& settings);
std::unique_ptr<Probe> make_lyapunov(const Settings& settings);
std::unique_ptr<Probe> make_boundary_map(const Settings& settings);
std::unique_ptr<Probe> make_survival(const Settings& settings);
std::unique_ptr<Probe> make_structure_factor(const Settings& settings);
std::unique_ptr<Probe> make_neighbours(const Settings& settings);
std::unique_ptr<Probe> make_maps(const Settings& settings);

}  // namespace carom
