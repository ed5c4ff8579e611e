#include <algorithm>

#include "physics/random.hpp"
#include "recipes/area.hpp"
#include "recipes/lattice.hpp"

namespace carom {
namespace {

// A seeded permutation of 0 … count − 1 that needs no table. Feistel rounds permute the numbers below a
// power of four; repeating them until the result is in range permutes the range.
std::uint64_t shuffled(std::uint64_t number, std::uint64_t count, std::uint64_t seed) {
  int bits = 1;
  while ((std::uint64_t{1} << 2 * bits) < count) ++bits;
  const std::uint32_t mask = (1U << bits) - 1;
  const std::array key{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
  do {
    auto left = static_cast<std::uint32_t>(number >> bits);
    auto right = static_cast<std::uint32_t>(number & mask);
    for (std::uint32_t round = 0; round < 4; ++round) {
      left ^= philox({round, right, 0, ~0U}, key)[0] & mask;
      std::swap(left, right);
    }
    number = std::uint64_t{left} << bits | right;
  } while (number >= count);
  return number;
}

// Spreads the disks, and so the vacancies, evenly over the sites. Unlike disks are shuffled.
template <class Site>
void occupy(const Mixture& mixture, std::uint64_t sites, Site site) {
  const Gas& gas = *mixture.batches[0].gas;
  const bool alike = mixture.batches.size() == 1 && radius_of(gas, 0) == radius_of(gas, gas.disks - 1);
  const std::uint64_t count = mixture.count();
  std::uint64_t number = 0;
  for (const GasBatch& batch : mixture.batches) {
    number += batch.before;
    for (Particle& particle : batch.particles) {
      const std::uint64_t slot = alike ? number : shuffled(number, count, gas.seed);
      particle.position = site(sites == count ? slot : (2 * slot + 1) * sites / (2 * count));
      ++number;
    }
    number += batch.after;
  }
}

}  // namespace

bool place_on_lattice(const Mixture& mixture, const Occupants& occupants) {
  const std::uint64_t count = mixture.count();
  const double radius = radius_of(*mixture.batches[0].gas, 0);
  if (occupants.empty()) {
    const Lattice lattice = Lattice::best(mixture.area, count, radius);
    if (lattice.fits())
      occupy(mixture, lattice.size(), [&](std::uint64_t number) { return lattice.site(number); });
    return lattice.fits();
  }

  // Some sites are taken, so ask for more until enough are free, or the disks no longer fit on them.
  std::uint64_t too_few = count - 1;
  std::uint64_t too_many = 16 * count + 100'000;
  std::vector<std::uint32_t> free;
  std::uint64_t sites = count;
  for (int attempt = 0; attempt < 64 && too_few + 1 < too_many; ++attempt) {
    if (sites <= too_few || sites >= too_many) sites = (too_few + too_many) / 2;
    const Lattice lattice = Lattice::best(mixture.area, sites, radius);
    if (!lattice.fits()) {
      too_many = sites;
      continue;
    }
    free.clear();
    for (std::uint64_t number = 0; number < lattice.size(); ++number) {
      if (occupants.leave_room(lattice.site(number), radius))
        free.push_back(static_cast<std::uint32_t>(number));
    }
    if (free.size() >= count) {
      occupy(mixture, free.size(), [&](std::uint64_t number) { return lattice.site(free[number]); });
      return true;
    }
    too_few = lattice.size();
    sites = std::min(too_few * count / (free.size() + 1), 4 * too_few) + 1;
    sites = std::max(sites, too_few + 1);
  }
  return false;
}

}  // namespace carom
