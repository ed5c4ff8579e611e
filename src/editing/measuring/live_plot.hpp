// A plot of one of the library's sampled measurements, kept up to date with a timeline.
#pragma once

#include <memory>

#include "editing/timeline/timeline.hpp"
#include "measure/sampled/sampler.hpp"

namespace carom::editing {

struct OfferedPlot {
  std::string name;  // the measurement's, and the plot's title: "profiles/Density along x"
  const Descriptor* measurement = nullptr;
  const PlotDescriptor* plot = nullptr;
};

// The curves that a run's report could draw for this scene.
std::vector<OfferedPlot> plots_to_offer(const Simulation& simulation);

// A second simulation follows the timeline's from where the averages began, and is sampled on its way. So the
// plot is the same whenever it was asked for, and the scene pays nothing until then.
class LivePlot {
 public:
  // Goes some way towards the present, and says whether it has got there. Throws InputError.
  bool follow(const Timeline& timeline, const Descriptor& measurement);
  // After an edit, which may have changed the past.
  void forget() { sampler_.reset(); }
  // The summary has the measurement's table, and any means that it adds.
  [[nodiscard]] Summary results() const;

 private:
  std::optional<Simulation> follower_;
  std::unique_ptr<Sampler> sampler_;
  const Descriptor* measurement_ = nullptr;
  double from_ = 0;
  double until_ = 0;
};

}  // namespace carom::editing
