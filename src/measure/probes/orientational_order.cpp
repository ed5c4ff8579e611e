// ψ6 at every frame: its mean over the disks, and that of each disk.
#include "measure/sampled/catalogue.hpp"

namespace carom {
namespace {

double size_of(std::complex<double> order) { return length({order.real(), order.imag()}); }

class GlobalOrder : public Probe {
 public:
  using Probe::Probe;

  void sample(const Frame& frame, const RowSink& emit) override {
    std::vector<std::complex<double>> sums(plan_.groups.size());
    std::vector<double> sizes(sums.size());
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      frame.for_groups_of(index, [&](std::size_t group) {
        sums[group] += frame.order()[index];
        sizes[group] += size_of(frame.order()[index]);
      });
    }
    for (std::size_t group = 0; group < sums.size(); ++group) {
      const std::complex<double> mean = sums[group] / frame.group_sizes[group];
      emit({frame.reading.time, plan_.groups[group], mean.real(), mean.imag(), size_of(mean),
            sizes[group] / frame.group_sizes[group]});
    }
  }
};

class LocalOrder : public Probe {
 public:
  using Probe::Probe;

  void sample(const Frame& frame, const RowSink& emit) override {
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      emit({frame.reading.time, double(disk.number), frame.simulation.appearance(index).kind, disk.position.x,
            disk.position.y, frame.order()[index].real(), frame.order()[index].imag()});
    }
  }
};

}  // namespace

Descriptor describe::psi6() {
  return {.columns = {"time", "kind", "real", "imaginary", "global", "local"},
          .gives = Gives::series,
          .make = make_probe<GlobalOrder>,
          .allows = Features::all(),
          .is_among_all = true,
          .plots = {{.title = "Orientational order", .x = "time", .y = "global", .y_label = "|mean ψ6|"}}};
}

Descriptor describe::psi6_disks() {
  return {.columns = {"time", "disk", "kind", "x", "y", "real", "imaginary"},
          .gives = Gives::series_per_disk,
          .make = make_probe<LocalOrder>,
          .allows = Features::all(),
          .plots = {{.title = "phase of ψ6",
                     .x = "x",
                     .y = "y",
                     .marks = Marks::phases,
                     .shown_in = ShownIn::no_report}}};
}

}  // namespace carom
