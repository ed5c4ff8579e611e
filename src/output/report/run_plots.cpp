#include "output/report/run_plots.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/theory.hpp"
#include "measure/reading/reading.hpp"
#include "output/report/page.hpp"
#include "scene/kinds.hpp"
#include "scene/spin.hpp"

namespace carom::report {
namespace {

using std::numbers::pi;
using Style = Curve::Style;

// Which columns of which table make a plot.
struct Source {
  std::string_view table;
  std::string_view x;
  std::string_view y;
  std::string_view error = {};
  std::string_view axis = {};  // of a profile
};

// The share of kT that is lost per collision of each disk, once spin has settled to its own share. For disks
// that always grip (Luding, Huthmann, McNamara and Zippelius, Phys. Rev. E 58, 3416, 1998):
//
//   dT/dn = −a T + b T_rot      dT_rot/dn = 2 (b T − c T_rot)      q = k (1 + β) / 2 (1 + k)
//   a = (1 − e²) / 2 + q (1 − q)      b = q² / k      c = q (1 − q / k) / k
//
// The share is the slower of the two rates at which these decay.
double cooling_share(const Scene& scene) {
  const double smooth = (1 - scene.restitution * scene.restitution) / 2;
  if (scene.friction == 0) return smooth;
  const double k = inertia_of(scene);
  const double q = k * (1 + scene.tangential_restitution) / (2 * (1 + k));
  const double a = smooth + q * (1 - q);
  const double b = q * q / k;
  const double c = q * (1 - q / k) / k;
  return (a + 2 * c - std::sqrt((a - 2 * c) * (a - 2 * c) + 8 * b * b)) / 2;
}

class Plotter {
 public:
  Plotter(const Experiment& experiment, const Summary& summary)
      : simulation_(experiment.simulation),
        summary_(summary),
        history_(experiment.meter.history()),
        reading_(take_reading(simulation_)),
        fluid_(fluid_theory(simulation_)) {
    for (std::size_t index = 0; index < simulation_.size(); ++index)
      masses_.push_back(simulation_.disk(index).mass);
    std::sort(masses_.begin(), masses_.end());
    const auto& temperature = summary.measurements[Quantity::temperature];
    if (!temperature || temperature->status == Estimate::Status::drifting || reading_.survey.has_flow())
      return;
    const double change = temperature_of(reading_).value_or(0) / temperature->value - 1;
    if (temperature->error || std::abs(change) < 0.1) temperature_ = temperature->value;
  }

  [[nodiscard]] std::vector<Plot> plots() const {
    std::vector<Plot> plots{
        counts(),
        pressure(),
        semilogarithmic_if_steep(cooling()),
        indicator(),
        speeds(),
        pair_distribution(),
        plot("Orientational order", "time", "|mean ψ6|", {"psi6", "time", "global"}),
        plot("Correlation of ψ6", "distance", "g6", {"psi6_correlation", "r", "g6", "error"}),
        displacement(),
        velocity_correlation(),
        transport("diffusion"),
        transport("viscosity"),
        transport("conductivity"),
        boundary_map(),
        semilogarithmic_if_steep(
            plot("Survival", "time", "share left", {"survival", "time", "share", "error"})),
        plot("Structure factor", "k", "S", {"sk", "k", "s", "error"}),
        plot("Voronoi neighbours", "neighbours", "share of disks",
             {"neighbours", "neighbours", "share", "error"})};
    for (const int axis : {0, 1}) {
      const std::string name = axis == 0 ? "x" : "y";
      if (reading_.periodic[axis] && !reading_.has_obstacles && collides_elastically(simulation_.scene()))
        continue;
      plots.push_back(density(axis, name));
      plots.push_back(plot("Temperature along " + name, name, "kT",
                           {"profiles", "position", "temperature", "temperature_error", name}));
    }
    return plots;
  }

 private:
  // A curve for each kind, or pair of kinds; of a mixture, without the whole.
  [[nodiscard]] Plot plot(std::string title, std::string x_label, std::string y_label,
                          const Source& source) const {
    Plot plot{std::move(title), std::move(x_label), std::move(y_label), {}};
    const auto table = std::find_if(summary_.tables.begin(), summary_.tables.end(),
                                    [&](const Table& each) { return each.name == source.table; });
    if (table == summary_.tables.end()) return plot;
    for (const Row& row : table->rows) {
      const auto entry = [&](std::string_view name) {
        return table->column(name) ? row[*table->column(name)] : Entry();
      };
      if (entry("axis").text != source.axis) continue;
      const std::string other = entry("other_kind").text;
      const std::string label = entry("kind").text + (other.empty() || other == "all" ? "" : " – " + other);
      curve_named(plot, label, Style::line)
          .points.push_back({entry(source.x).number, entry(source.y).number, entry(source.error).number});
    }
    if (plot.curves.size() == 1) plot.curves[0].label = "measured";
    if (plot.curves.size() > 1) plot.curves.erase(plot.curves.begin());
    return plot;
  }

  [[nodiscard]] bool has_one_mass() const { return !masses_.empty() && masses_.front() == masses_.back(); }

  [[nodiscard]] Plot counts() const {
    if (summary_.findings.kinds.empty()) return {};
    return plot("Disks of each kind", "time", "disks", {"series", "time", "disks"});
  }

  [[nodiscard]] Plot pressure() const {
    Plot plot{"Pressure", "time", "P", {{"measured", Style::line, {}}}};
    for (const Stretch& stretch : history_) {
      plot.curves[0].points.push_back(
          {(stretch.from + stretch.to) / 2, stretch[Quantity::pressure].value_or(NAN)});
    }
    if (fluid_) add_theory(plot, "Kolafa–Rottner, large N", [&](double) { return fluid_->pressure; });
    return plot;
  }

  // Each collision takes a share of the energy, so dT/dt = −(1 − e²) ω T / 2 with ω ∝ √T: Haff's law.
  [[nodiscard]] Plot cooling() const {
    Plot result = plot("Temperature", "time", "kT", {"series", "time", "temperature"});
    const Scene& scene = simulation_.scene();
    const bool cools_freely = (scene.restitution < 1 || scene.friction == never) &&
                              (scene.friction == 0 || scene.friction == never) && scene.changes.empty() &&
                              scene.pairs.empty() && !scene.stick && scene.bonds.empty() &&
                              scene.reactions.empty() && !reading_.has_gravity &&
                              reading_.keeps_momentum == std::array{true, true} && has_one_mass();
    const double packing = pi * reading_.sums.squared_radius / (reading_.size.x * reading_.size.y);
    const std::optional<double> z = fluid_compressibility(packing);
    if (!cools_freely || !z || result.curves.size() != 1) return result;
    const std::vector<Point>& points = result.curves[0].points;
    const Point first = points.front();
    const double diameter = 2 * std::sqrt(reading_.sums.squared_radius / reading_.sums.disks);
    const double rate = 4 * (*z - 1) * std::sqrt(first.y / (pi * masses_[0])) / diameter;
    const double pace = cooling_share(scene) * rate / 2;
    add_theory(result, "Haff's law",
               [&](double time) { return first.y / std::pow(1 + pace * (time - first.x), 2); });
    return result;
  }

  [[nodiscard]] Plot indicator() const {
    Plot plot{"Pressure against area", "area", "P", {{"", Style::line, {}}}};
    const auto& area = summary_.measurements[Quantity::area];
    if (!area || area->error == 0.0) return plot;
    for (const Stretch& stretch : history_) {
      plot.curves[0].points.push_back(
          {stretch[Quantity::area].value_or(NAN), stretch[Quantity::pressure].value_or(NAN)});
    }
    return plot;
  }

  [[nodiscard]] Plot speeds() const {
    Plot result = plot("Speeds", "speed", "probability density", {"speeds", "speed", "density", "error"});
    for (Curve& curve : result.curves) {
      while (curve.points.size() > 2 && curve.points.rbegin()[1].y == 0) curve.points.pop_back();
    }
    std::vector<double> masses = masses_;
    masses.erase(std::unique(masses.begin(), masses.end()), masses.end());
    if (temperature_ == 0 || masses.size() > result.curves.size()) return result;
    for (const double mass : masses) {
      const double k = mass / temperature_;
      add_theory(result, mass == masses[0] ? "Maxwell" : "",
                 [&](double v) { return k * v * std::exp(-k * v * v / 2); });
    }
    return result;
  }

  [[nodiscard]] Plot pair_distribution() const {
    Plot result = plot("Pair distribution", "distance", "g", {"gr", "r", "g", "error"});
    add_theory(result, "ideal gas", [](double) { return 1; });
    return result;
  }

  // In Enskog's theory a velocity is forgotten as exp(−ωt), and the displacement is twice its double
  // integral.
  [[nodiscard]] Plot displacement() const {
    Plot result = plot("Mean squared displacement", "lag", "⟨Δr²⟩", {"msd", "lag", "msd", "error"});
    result.logarithmic = true;
    if (!fluid_ || result.curves.empty()) return result;
    const double rate = fluid_->collision_rate;
    Curve enskog{"Enskog", Style::theory, result.curves[0].points};
    for (Point& point : enskog.points) {
      point = {point.x, 4 * temperature_ / masses_[0] * (rate * point.x + std::expm1(-rate * point.x)) /
                            (rate * rate)};
    }
    result.curves.push_back(enskog);
    return result;
  }

  [[nodiscard]] Plot velocity_correlation() const {
    Plot result = plot("Velocity autocorrelation", "lag", "⟨v(0)·v(t)⟩", {"vacf", "lag", "vacf", "error"});
    if (!fluid_ || result.curves.empty()) return result;
    const double rate = fluid_->collision_rate;
    add_theory(result, "Enskog",
               [&](double t) { return 2 * temperature_ / masses_[0] * std::exp(-rate * t); });
    return result;
  }

  // As far as the lags have errors that say something.
  [[nodiscard]] Plot transport(const std::string& name) const {
    Plot result =
        plot("The " + name + " against the lag", "lag", name, {"transport", "lag", name, name + "_error"});
    result.logarithmic = true;
    for (Curve& curve : result.curves) {
      curve.style = Style::dots;
      std::erase_if(curve.points, [](const Point& point) { return !(point.error < point.y / 4); });
    }
    if (fluid_) add_theory(result, "Enskog", [&](double) { return *fluid_->enskog(name); });
    return result;
  }

  [[nodiscard]] Plot boundary_map() const {
    Plot result =
        plot("Boundary map", "length along the boundary", "sine of the angle", {"boundary_map", "s", "p"});
    for (Curve& curve : result.curves) curve.style = Style::specks;
    return result;
  }

  // An ideal gas thins out as exp(−m |g| h / kT) at the height h above the side that it falls to.
  [[nodiscard]] Plot density(int axis, const std::string& name) const {
    Plot result = plot("Density along " + name, name, "disks per area",
                       {"profiles", "position", "density", "density_error", name});
    const Scene surroundings = simulation_.surroundings();
    const double gravity = surroundings.gravity[axis];
    if (gravity == 0 || temperature_ == 0 || !has_one_mass() || reading_.has_obstacles ||
        result.curves.size() != 1) {
      return result;
    }
    const double floor = (gravity < 0 ? surroundings.box->bounds->min : surroundings.box->bounds->max)[axis];
    const double k = masses_[0] * std::abs(gravity) / temperature_;
    const double at_floor =
        reading_.sums.disks / reading_.size[1 - axis] * k / -std::expm1(-k * reading_.size[axis]);
    add_theory(result, "ideal gas", [&](double x) { return at_floor * std::exp(-k * std::abs(x - floor)); });
    return result;
  }

  const Simulation& simulation_;
  const Summary& summary_;
  std::vector<Stretch> history_;
  Reading reading_;
  std::optional<FluidTheory> fluid_;
  std::vector<double> masses_;  // sorted
  double temperature_ = 0;      // unless it drifts
};

}  // namespace

std::vector<Plot> plots_of(const Experiment& experiment, const Summary& summary) {
  return Plotter(experiment, summary).plots();
}

}  // namespace carom::report
