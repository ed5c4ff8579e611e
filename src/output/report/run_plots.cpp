#include "output/report/run_plots.hpp"

#include <cmath>
#include <map>

#include "measure/means/meter.hpp"
#include "measure/sampled/catalogue.hpp"
#include "output/report/maps.hpp"
#include "output/report/page.hpp"

namespace carom::report {
namespace {

// A curve for each kind, or pair of kinds. A mixture has none for the whole.
Plot plot_of(const Table& table, const PlotDescriptor& shown, const std::string& error, const RunFacts& run) {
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

Plot pressure_against_time(const std::vector<Stretch>& history, const std::optional<FluidTheory>& fluid) {
  Plot plot{"Pressure", "time", "P", {{"measured"}}};
  for (const Stretch& stretch : history)
    plot.curves[0].points.push_back(
        {(stretch.from + stretch.to) / 2, stretch[Quantity::pressure].value_or(NAN)});
  if (fluid) plot.add_theory("Kolafa–Rottner, large N", [&](double) { return fluid->pressure; });
  return plot;
}

Plot pressure_against_area(const std::vector<Stretch>& history) {
  Plot plot{"Pressure against area", "area", "P", {{""}}};
  for (const Stretch& stretch : history)
    plot.curves[0].points.push_back(
        {stretch[Quantity::area].value_or(NAN), stretch[Quantity::pressure].value_or(NAN)});
  return plot;
}

}  // namespace

std::string plots_of(const Experiment& experiment, const Summary& summary) {
  const RunFacts run(experiment.simulation, summary.measurements);
  const std::vector<Stretch> history = experiment.meter->history();
  std::multimap<int, Plot> by_rank{{-3, pressure_against_time(history, run.fluid)}};
  if (const auto& area = summary.measurements[Quantity::area]; area && area->error != 0.0)
    by_rank.emplace(-1, pressure_against_area(history));
  std::string maps;
  for (const Table& table : summary.tables) {
    const Descriptor* measurement = find_measurement(table.name);
    if (measurement == nullptr || table.rows.empty()) continue;
    for (const PlotDescriptor& shown : measurement->plots) {
      if (!shown.is_in(ShownIn::run_report)) continue;
      if (shown.marks == Marks::cells) {
        maps += map_of(table, shown.y, shown.title);
      } else {
        by_rank.emplace(shown.rank, plot_of(table, shown, measurement->error_of(shown.y), run));
      }
    }
  }
  std::string plots;
  for (const auto& [rank, plot] : by_rank) plots += to_svg(plot);
  return figures("Plots", plots) + figures("Maps", maps);
}

}  // namespace carom::report
