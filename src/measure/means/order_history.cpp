// Near freezing the pressure follows the crystal's defects and its angle to the box, which can outlast a run.
// The blocks of that run then agree with each other, but not with those of another. The gas's ψ6 shows it: a
// gas that explores its structures forgets its ψ6 many times over.
#include "measure/means/order_history.hpp"

#include <numbers>

#include "base/archive.hpp"
#include "measure/structure/global_order.hpp"

namespace carom {
namespace {

constexpr std::size_t fewest_orders = 16;
constexpr std::size_t most_orders = 64;

// A thinner fluid forgets its structure within some hundred collisions of each disk, which blocking sees.
bool may_freeze(const Reading& reading) {
  constexpr double least_packing = 0.66;
  constexpr double fewest_disks = 32;
  return reading.sums.disks >= fewest_disks && reading.room.area > 0 &&
         std::numbers::pi * reading.sums.squared_radius >= least_packing * reading.room.area;
}

}  // namespace

void OrderHistory::note(const Simulation& simulation, const Reading& reading) {
  constexpr double events_per_disk = 128;
  constexpr std::size_t disks_asked = 256;
  const std::uint64_t events = reading.totals.events();
  const double spacing = std::ldexp(events_per_disk * reading.sums.disks, int(thinnings_));
  if (events_at_last_ == 0) events_at_last_ = events;  // the count begins after the warm-up
  if (!may_freeze(reading) || double(events - events_at_last_) < spacing) return;
  events_at_last_ = events;
  const std::complex<double> order = global_psi6(simulation, disks_asked);
  orders_.push_back({order.real(), order.imag()});
  if (orders_.size() < most_orders) return;
  for (std::size_t index = 0; index < most_orders / 2; ++index) orders_[index] = orders_[2 * index + 1];
  orders_.resize(most_orders / 2);
  ++thinnings_;
}

// The correlation of ψ6 with its value a sixteenth of the run later. It is taken about 0 and not about the
// mean, so that an order which never changes counts as remembered. Independent values give 0 ± 1 / √(2n).
bool OrderHistory::lingers(const Reading& now) const {
  constexpr double remembered = 0.4;
  if (!may_freeze(now)) return false;
  if (orders_.size() < fewest_orders) return true;
  const std::size_t lag = orders_.size() / fewest_orders;
  double products = 0;
  double squares = 0;
  for (std::size_t index = lag; index < orders_.size(); ++index) {
    const Vec2 early = orders_[index - lag];
    const Vec2 late = orders_[index];
    products += dot(early, late);
    squares += (dot(early, early) + dot(late, late)) / 2;
  }
  return products > remembered * squares;
}

void OrderHistory::transfer(Archive& archive) {
  archive(orders_, events_at_last_, thinnings_);
  archive.require(orders_.size() < most_orders && thinnings_ < 64, "the measurements");
}

}  // namespace carom
