// meter_cost SCENE EVENTS: prints the share by which the default measurements lengthen a run.
//
// Two copies follow one trajectory, one of them with a Meter. They take turns at short stretches, so that a
// machine whose speed wanders slows both alike.
#include <array>
#include <ctime>
#include <iostream>
#include <string>

#include "carom/load.hpp"
#include "carom/meter.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  constexpr std::uint64_t turns = 100;
  const std::uint64_t events = std::stoull(argv[2]);
  carom::Simulation plain = carom::open_simulation(argv[1], {}, {.threads = 1});
  carom::Simulation measured = plain;
  carom::Meter meter;
  const std::uint64_t warmup = 5 * plain.size();
  plain.run({.events = warmup});
  measured.run({.events = warmup});

  std::array<double, 2> spent{};  // without the Meter, and with it
  for (std::uint64_t step = 0; step < 2 * turns; ++step) {
    const carom::Stop stop{.events = warmup + events * (step / 2 + 1) / turns};
    const bool with_meter = step % 4 == 1 || step % 4 == 2;
    const std::clock_t began = std::clock();
    with_meter ? meter.run(measured, stop) : plain.run(stop);
    spent[int(with_meter)] += double(std::clock() - began);
  }
  if (measured.fingerprint() != plain.fingerprint()) return 1;
  std::cout << spent[1] / spent[0] - 1 << '\n';
}
