#include <carom/load.hpp>
#include <carom/version.hpp>
#include <iostream>

int main() {
  carom::Simulation simulation = carom::open_simulation("brownian");
  simulation.run({.collisions = 1000});
  std::cout << carom::version << ' ' << simulation.fingerprint() << '\n';
}
