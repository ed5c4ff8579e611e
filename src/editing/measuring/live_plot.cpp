#include "editing/measuring/live_plot.hpp"

#include <algorithm>

#include "measure/sampled/catalogue.hpp"

namespace carom::editing {

std::vector<OfferedPlot> plots_to_offer(const Simulation& simulation) {
  const Reading reading = take_reading_without_survey(simulation);
  const Features ever = features_ever(simulation.scene());
  std::vector<OfferedPlot> offered;
  for (const Descriptor& each : measurement_catalogue()) {
    if (each.objection({each.name, simulation, reading, ever})) continue;
    for (const PlotDescriptor& plot : each.plots) {
      // The census has the counts of the kinds, and more finely.
      const bool is_curve =
          plot.marks != carom::Marks::cells && plot.marks != carom::Marks::phases && plot.y != "disks";
      if (is_curve && plot.shown_in != ShownIn::no_report)
        offered.push_back({each.name + "/" + plot.title, &each, &plot});
    }
  }
  return offered;
}

bool LivePlot::follow(const Timeline& timeline, const Descriptor& measurement) {
  constexpr std::uint64_t most_effort = 200'000;  // some tens of milliseconds
  constexpr std::uint64_t slice_effort = 4096;    // which bounds the log
  const double from = timeline.averages().meter.start_time();
  const double until = timeline.simulation().time();
  if (!sampler_ || &measurement != measurement_ || from != from_ || until < until_) {
    sampler_.reset();
    follower_ = timeline.replay_before(from);
    if (from > 0) follower_->run({.until = from});
    Sampling sampling;
    sampling.names = {measurement.name};
    sampler_ = std::make_unique<Sampler>(sampling, *follower_, std::nullopt);
    sampler_->start(*follower_, {});
    measurement_ = &measurement;
    from_ = from;
  }
  until_ = until;
  std::vector<Collision> log;
  for (std::uint64_t effort = 0; effort < most_effort;) {
    const double due = sampler_->next_time();
    const std::uint64_t events_before = follower_->totals().events();
    log.clear();
    const Outcome outcome = follower_->run({.until = std::min(until, due), .effort = slice_effort},
                                           sampler_->wants_collisions() ? &log : nullptr);
    sampler_->after_slice(*follower_, log);
    effort += 64 + follower_->totals().events() - events_before;
    if (outcome == Outcome::paused) continue;
    if (outcome != Outcome::reached_time || due > until) return true;
    sampler_->at_time(*follower_);
    effort += 4 * follower_->size();
  }
  return false;
}

Summary LivePlot::results() const {
  Summary summary;
  sampler_->add_results(summary);
  return summary;
}

}  // namespace carom::editing
