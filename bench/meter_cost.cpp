// meter_cost SCENE PAIRS: prints the share by which the default measurements lengthen a run.
//
// One simulation runs short stretches in pairs, one with a Meter and one without, so that a machine whose
// speed wanders slows both alike. Each Meter is new, which is when it reads most often.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "carom/load.hpp"
#include "measure/means/meter.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  carom::Simulation simulation = carom::open_simulation(argv[1], {}, {.threads = 1});
  const std::uint64_t events = std::max<std::uint64_t>(6 * simulation.size(), 20'000);
  const auto time_stretch = [&](bool measured) {
    const carom::Stop stop{.events = simulation.totals().events() + events};
    const std::clock_t began = std::clock();
    measured ? carom::Meter().run(simulation, stop) : simulation.run(stop);
    return double(std::clock() - began);
  };

  std::vector<double> ratios(std::stoul(argv[2]));
  for (std::size_t pair = 0; pair < ratios.size(); ++pair) {
    const bool measured_first = pair % 2 == 0;
    const double first = time_stretch(measured_first);
    const double second = time_stretch(!measured_first);
    ratios[pair] = measured_first ? first / second : second / first;
  }
  std::sort(ratios.begin(), ratios.end());
  std::cout << ratios[ratios.size() / 2] - 1 << '\n';
}
