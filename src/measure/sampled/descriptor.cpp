#include "measure/sampled/descriptor.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace carom {

RunFacts::RunFacts(const Simulation& simulation, const Measurements& means)
    : simulation(simulation), reading(take_reading(simulation)), fluid(fluid_theory(simulation)) {
  std::set<double> distinct;
  for (std::size_t index = 0; index < simulation.size(); ++index)
    distinct.insert(simulation.disk(index).mass);
  masses.assign(distinct.begin(), distinct.end());
  const std::optional<Estimate>& mean = means[Quantity::temperature];
  if (!mean || mean->status == Estimate::Status::drifting || reading.survey.has_flow()) return;
  // A run that is too short for an error is too short to show a drift, unless by its last value.
  const double change = temperature_of(reading).value_or(0) / mean->value - 1;
  if (mean->error || std::abs(change) < 0.1) temperature = mean->value;
}

std::optional<Message> Descriptor::objection(const MeasurementRequest& request) const {
  if (std::optional<Message> lack = needs != nullptr ? needs(request) : std::nullopt) return lack;
  const bool will_change = request.reading.next_change != never;
  const std::optional<Feature> feature =
      (will_change ? request.features_ever : request.reading.features).first_outside(allows);
  if (!feature) return std::nullopt;
  return request.refusal(std::string(why_no_others) + " " + std::string(name_of(*feature)));
}

std::string Descriptor::error_of(const std::string& column) const {
  const auto is_error = [&](const std::string& one, const std::string& next) {
    return one == column && (next == "error" || next == column + "_error");
  };
  const auto found = std::adjacent_find(columns.begin(), columns.end(), is_error);
  return found == columns.end() ? "" : found[1];
}

Plot Descriptor::plot_of(const Table& table, const PlotDescriptor& shown, const RunFacts& run) const {
  const std::string error = error_of(shown.y);
  Plot plot{shown.title, shown.x_label, shown.y_label};
  plot.is_x_logarithmic = plot.is_y_logarithmic = shown.scale == AxisScale::logarithmic;
  for (const Row& row : table.rows) {
    const auto entry = [&](std::string_view column) { return table.entry(row, column); };
    if (entry("axis").text != shown.axis) continue;
    const std::string other = entry("other_kind").text;
    const std::string label = entry("kind").text + (other.empty() || other == "all" ? "" : " – " + other);
    plot.curve_named(label, shown.marks == Marks::specks ? Plot::Style::specks : Plot::Style::line)
        .points.push_back({entry(shown.x).number, entry(shown.y).number, entry(error).number});
  }
  if (plot.curves.size() == 1) plot.curves[0].label = "measured";
  if (plot.curves.size() > 1) plot.curves.erase(plot.curves.begin());
  if (shown.complete) shown.complete(plot, run);
  if (shown.scale == AxisScale::y_logarithmic_if_steep) plot.make_y_logarithmic_if_steep();
  return plot;
}

}  // namespace carom
