// Density, flow and temperature in a grid of equal parts of the box, or else of a rectangle around the
// enclosure.
#include "measure/enclosure/enclosure.hpp"
#include "measure/sampled/catalogue.hpp"

namespace carom {
namespace {

class Maps : public Probe {
 public:
  explicit Maps(const SamplingPlan& plan)
      : Probe(plan),
        side_(std::min<std::uint64_t>(plan.given_bins.value_or(20), 256)),
        means_(side_ * side_ * quantities) {}

  // Seen from their own centre of mass, n disks have 2 (n − 1) degrees of freedom. A clear flow may
  // also differ within a cell or by kind, so the frame's own fit is taken for it.
  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (!frame.box && frame.reading.room.area == 0) return;
    const auto [min, max] = frame.box ? *frame.box : enclosure_of(frame.simulation, frame.reading)->bounds();
    struct Sums : CentreOfMass {
      double disks = 0;
      ThermalSums thermal;
    };
    std::vector<Sums> cells(side_ * side_);
    const auto cell_of = [&, min = min, max = max](const DiskState& disk) -> Sums& {
      const auto bin = [&](int axis) {
        return bin_of((disk.position[axis] - min[axis]) / (max[axis] - min[axis]), side_);
      };
      return cells[bin(1) * side_ + bin(0)];
    };
    for (const DiskState& disk : frame.disks) {
      if (disk.mass == infinite_mass) continue;
      Sums& cell = cell_of(disk);
      cell.disks += 1;
      cell.add(disk.mass, disk.velocity);
    }
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      if (disk.mass == infinite_mass) continue;
      Sums& cell = cell_of(disk);
      const Vec2 own = disk.velocity - cell.velocity();
      if (frame.has_local_flow()) {
        cell.thermal += {frame.own_motion(index).heat(), frame.own_motion(index).freedoms};
      } else if (cell.disks > 1) {
        cell.thermal = {cell.thermal.heat + disk.mass * dot(own, own), 2 * (cell.disks - 1)};
      }
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Sums& cell = cells[index];
      means_.add(index * quantities, {cell.disks, (max.x - min.x) * (max.y - min.y) / double(cells.size())});
      for (int axis = 0; axis < 2; ++axis)
        means_.add(index * quantities + 1 + axis, {cell.momentum[axis], cell.mass});
      means_.add(index * quantities + 3, {cell.thermal.heat, cell.thermal.freedoms});
    }
    means_.end_sample();
    corner_sum_ = corner_sum_ + min;
    size_sum_ = size_sum_ + (max - min);
    frames_ += 1;
  }

  void results(const RowSink& emit) const override {
    for (std::size_t index = 0; index < side_ * side_ && frames_ > 0; ++index) {
      const auto middle = [&](int axis, std::size_t bin) {
        return (corner_sum_[axis] + size_sum_[axis] * (double(bin) + 0.5) / double(side_)) / frames_;
      };
      Row row{middle(0, index % side_), middle(1, index / side_)};
      for (std::size_t quantity = 0; quantity < quantities; ++quantity)
        append(row, means_.estimate(index * quantities + quantity));
      emit(row);
    }
  }

  void transfer(Archive& archive) override { archive(means_, corner_sum_, size_sum_, frames_); }

 private:
  static constexpr std::size_t quantities = 4;

  std::size_t side_;
  Tally means_;
  Vec2 corner_sum_;
  Vec2 size_sum_;
  double frames_ = 0;
};

}  // namespace

Descriptor describe::maps() {
  const auto map = [](const char* title, const char* column) {
    return PlotDescriptor{
        .title = title, .x = "x", .y = column, .marks = Marks::cells, .shown_in = ShownIn::run_report};
  };
  return {.columns = {"x", "y", "density", "density_error", "flow_x", "flow_x_error", "flow_y",
                      "flow_y_error", "temperature", "temperature_error"},
          .gives = Gives::means,
          .make = make_probe<Maps>,
          .allows = feature_sets::known_to_readings,
          .needs = an_enclosure,
          .plots = {map("Disks per area", "density"), map("Temperature", "temperature"),
                    map("Flow along x", "flow_x"), map("Flow along y", "flow_y")}};
}

}  // namespace carom
