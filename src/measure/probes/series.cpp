// The measurements that give rows at every frame.

#include "measure/means/block.hpp"
#include "measure/sampled/probe.hpp"

namespace carom {
namespace {

class Series : public Probe {
 public:
  explicit Series(const Settings& settings)
      : Probe(settings, {"time", "kind", "disks", "temperature", "kinetic_energy", "momentum_x", "momentum_y",
                         "potential_energy", "collisions", "pressure", "area", "flow_x", "flow_y"}) {}

  void sample(const Frame& frame, const RowSink& emit) override {
    const std::vector<Sums> sums = sums_of(frame);
    const Reading now = take_reading(frame.simulation);
    const Stretch since_last = last_ ? stretch_of(block_between(*last_, now), last_->time) : Stretch();
    for (std::size_t group = 0; group < sums.size(); ++group) {
      const auto& [heat, freedoms, energy, momentum, mass] = sums[group];
      Row row{
          now.time,  settings_.groups[group], frame.group_sizes[group], heat / freedoms, energy, momentum.x,
          momentum.y};
      if (group == 0) {
        row.insert(row.end(), {frame.simulation.potential_energy(), double(now.totals.collisions),
                               since_last[Quantity::pressure], now.room.area > 0 ? now.room.area : Entry()});
      }
      row.resize(columns().size() - 2);
      row.insert(row.end(), {momentum.x / mass, momentum.y / mass});
      emit(row);
    }
    last_ = now;
  }

  void transfer(Archive& archive) override { archive(last_); }
  [[nodiscard]] std::size_t columns_in_format_1() const override { return columns().size() - 2; }

 private:
  struct Sums {
    double heat = 0;
    double freedoms = 0;
    double energy = 0;
    Vec2 momentum;
    double mass = 0;
  };

  [[nodiscard]] std::vector<Sums> sums_of(const Frame& frame) const {
    std::vector<Sums> sums(settings_.groups.size());
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      if (disk.mass == infinite_mass) continue;
      frame.for_groups_of(index, [&](std::size_t group) {
        Sums& sum = sums[group];
        sum.heat += frame.own_motion(index).heat();
        sum.freedoms += frame.own_motion(index).freedoms;
        sum.energy += disk.mass * dot(disk.velocity, disk.velocity) / 2;
        sum.momentum = sum.momentum + disk.velocity * disk.mass;
        sum.mass += disk.mass;
      });
    }
    return sums;
  }

  std::optional<Reading> last_;
};

double size_of(std::complex<double> order) { return length({order.real(), order.imag()}); }

class GlobalOrder : public Probe {
 public:
  explicit GlobalOrder(const Settings& settings)
      : Probe(settings, {"time", "kind", "real", "imaginary", "global", "local"}) {}

  void sample(const Frame& frame, const RowSink& emit) override {
    std::vector<std::complex<double>> sums(settings_.groups.size());
    std::vector<double> sizes(sums.size());
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      frame.for_groups_of(index, [&](std::size_t group) {
        sums[group] += frame.order()[index];
        sizes[group] += size_of(frame.order()[index]);
      });
    }
    for (std::size_t group = 0; group < sums.size(); ++group) {
      const std::complex<double> mean = sums[group] / frame.group_sizes[group];
      emit({frame.reading.time, settings_.groups[group], mean.real(), mean.imag(), size_of(mean),
            sizes[group] / frame.group_sizes[group]});
    }
  }
};

class LocalOrder : public Probe {
 public:
  explicit LocalOrder(const Settings& settings)
      : Probe(settings, {"time", "disk", "kind", "x", "y", "real", "imaginary"}) {}

  void sample(const Frame& frame, const RowSink& emit) override {
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      emit({frame.reading.time, double(disk.number), frame.simulation.appearance(index).kind, disk.position.x,
            disk.position.y, frame.order()[index].real(), frame.order()[index].imag()});
    }
  }
};

}  // namespace

std::unique_ptr<Probe> make_series(const Settings& settings) { return std::make_unique<Series>(settings); }
std::unique_ptr<Probe> make_global_order(const Settings& settings) {
  return std::make_unique<GlobalOrder>(settings);
}
std::unique_ptr<Probe> make_local_order(const Settings& settings) {
  return std::make_unique<LocalOrder>(settings);
}

}  // namespace carom
