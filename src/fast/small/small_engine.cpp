// The engine for a few disks: a table of the times of all pairs, and neither queue nor neighbours.
#include "fast/small/small_engine.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "dynamics/predict/predict.hpp"
#include "dynamics/ties/ties.hpp"
#include "fast/obstacles/obstacle_search.hpp"
#include "fast/tuning/allowed.hpp"

namespace carom {
namespace {

constexpr std::size_t most_copies = 45;        // of disks, with their periodic images
constexpr std::size_t many_pieces = 16;        // of obstacles: more are searched through a tree
constexpr std::size_t most_worth_a_look = 12;  // disks: among more, a step seldom goes by with no pair near

template <bool falling>
class SmallEngine final : public Engine {
 public:
  SmallEngine(World& world, const PairTableKernels& kernels) : world_(world), kernels_(kernels) {
    for (std::uint32_t piece = 0; piece < world.obstacles().size() && !has_many_pieces(); ++piece)
      pieces_.push_back(piece);
    begin_epoch();
  }

  Progress advance(const Limits& limits) override {
    if (is_waiting_) [[unlikely]] {
      if (is_quiet_until(limits.until)) return {1, true};
      begin_epoch();
    }
    const std::uint64_t steps = limits.steps(1);
    for (std::uint64_t step = 0; step < steps; ++step) {
      const PairTable::Key key = kernels_.least(table_);
      if (key.from() > limits.until) return {step, true};
      const auto [disk, other] = key.is_contested ? first_up_to(key) : std::pair(key.row(), key.column());
      if (table_.times[disk][other] > key.to() || table_.is_stale(disk, other)) {
        kernels_.review(table_, disk);
      } else if (table_.times[disk][other] > limits.until) {
        return {step, true};
      } else if (other == disk ? take_own_event(disk, key.is_contested)
                               : meet(disk, other, key.is_contested)) {
        return {step + 1, false};
      }
    }
    return {steps, false};
  }

  void begin_epoch() override {
    is_waiting_ = false;
    std::array<std::uint32_t, PairTable::capacity> all{};
    const std::span order(all.data(), disks_);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t one, std::uint32_t two) { return bodies_[one].time < bodies_[two].time; });
    table_.clear();
    for (const std::uint32_t disk : order) {
      table_.enter(disk);
      predict(disk);
    }
  }

  // A scene that is steered has no event in most of its steps, so the table waits until one may come.
  bool restart() override {
    is_waiting_ = true;
    return true;
  }

 private:
  // False if in doubt. All stored times are 0, and gravity does not alter a pair's relative velocity u. So
  // the pair closes by |u| t at most.
  [[nodiscard]] bool is_quiet_until(double until) const {
    if (disks_ > most_worth_a_look || world_.images().size() > 1 || has_many_pieces()) return false;
    for (std::uint32_t disk = 0; disk < disks_; ++disk) {
      const Body& one = bodies_[disk];
      for (const Body& two : std::span(bodies_, disk)) {
        const Vec2 offset = two.position - one.position;
        const double reach = one.radius + two.radius + taxicab_length(two.velocity - one.velocity) * until;
        if (!(dot(offset, offset) > reach * reach * (1 + tolerance::quick_test_margin))) return false;
      }
      if (box_event(world_, disk).time <= until) return false;
      if (has_obstacles_ && obstacle_event(world_, disk, pieces_).time <= until) return false;
    }
    return true;
  }

  [[nodiscard]] bool has_many_pieces() const { return world_.obstacles().size() > many_pieces; }

  [[nodiscard]] Event event_at(std::uint32_t disk, std::uint32_t other) const {
    if (other == disk) return own_[disk];
    return {table_.times[disk][other], link_to(other), disk, 0, target(EventType::pair)};
  }

  // The row and column of the first event in those rows whose keys are as early as this one.
  std::pair<std::uint32_t, std::uint32_t> first_up_to(PairTable::Key key) {
    Event first = own_[key.row()];
    for (std::uint32_t disk = 0; disk < disks_; ++disk) {
      if (*std::min_element(table_.keys[disk].begin(), table_.keys[disk].end()) > key.to()) continue;
      kernels_.review(table_, disk);
      for (std::uint32_t other = 0; other < disks_; ++other) {
        if (table_.times[disk][other] <= key.to()) first = std::min(first, event_at(disk, other));
      }
    }
    return {first.disk, index_of(first.other)};
  }

  // These three return whether the event turned out to be a group.
  bool take_own_event(std::uint32_t disk, bool is_contested) {
    if (own_[disk].type() == EventType::exit) {
      table_.times[disk][disk] = predict_alone(disk, own_[disk].time);
      kernels_.review(table_, disk);
      return false;
    }
    if (is_contested || is_at_a_corner(world_, own_[disk])) [[unlikely]]
      return take_with_ties(own_[disk]);
    apply_own(world_, own_[disk]);
    table_.enter(disk);
    predict(disk);
    return false;
  }

  [[gnu::noinline]] bool take_with_ties(const Event event) {
    carom::apply_with_ties(world_, event);
    const std::array own{event.disk, index_of(event.other)};
    const bool is_group = !world_.group().changed.empty();
    const std::span<const std::uint32_t> changed =
        is_group ? std::span(world_.group().changed) : std::span(own.data(), 2);
    for (const std::uint32_t disk : changed) table_.enter(disk);
    for (const std::uint32_t disk : changed) predict(disk);
    return is_group;
  }

  // If the rules refuse the table's time or give another, the table is corrected and no event is taken.
  bool meet(std::uint32_t disk, std::uint32_t other, bool is_contested) {
    const double time = table_.times[disk][other];
    Link link = link_to(other);
    if (world_.images().size() > 1 || time <= bodies_[disk].time || have_just_parted(world_, disk, link)) {
      Event event;
      for (const PeriodicImage image : world_.images())
        event = std::min(event, pair_event(world_, disk, link_to(other, image)));
      table_.times[disk][other] = event.time;
      if (event.time != time) {
        kernels_.review(table_, disk);
        return false;
      }
      link = event.other;
    }
    if (is_contested) [[unlikely]]
      return take_with_ties({time, link, disk, 0, target(EventType::pair)});
    apply_collision<falling>(world_, time, disk, link);
    table_.enter(disk);
    table_.enter(other);
    predict(disk);
    predict(other);
    return false;
  }

  void predict(std::uint32_t disk) { predict_row_(table_, disk, predict_alone(disk, bodies_[disk].time)); }

  // Predicts the disk's next event that is not with another disk, and returns its time. A search among many
  // obstacles ends somewhere, and if it finds none, an exit there has the disk search on.
  double predict_alone(std::uint32_t disk, double now) {
    Event& first = own_[disk] = box_event(world_, disk);
    if (!has_obstacles_) return first.time;
    if (has_many_pieces()) {
      const double until = std::min(first.time, 2 * now + world_.state().clock.epoch_length);
      first = std::min(first, obstacle_search_.first_ahead(disk, now, until));
      if (first.time > until) first = {until, link_to(disk), disk, 0, target(EventType::exit)};
    } else {
      first = std::min(first, obstacle_event(world_, disk, pieces_));
    }
    return first.time;
  }

  World& world_;
  const Body* bodies_ = world_.state().bodies.data();
  std::uint32_t disks_ = world_.state().size();
  bool has_obstacles_ = world_.obstacles().size() > 0;
  bool is_waiting_ = false;  // the table is that of before a change
  ObstacleSearch obstacle_search_{world_};
  std::vector<std::uint32_t> pieces_;
  PairTable table_{world_};
  const PairTableKernels& kernels_;
  PairTableKernels::Predict predict_row_ = kernels_.predict[falling][world_.images().size() > 1];
  std::array<Event, PairTable::capacity> own_;
};

}  // namespace

bool suits_small_engine(const World& world) {
  const std::size_t disks = world.state().size();
  if (disks == 0 || disks > PairTable::capacity || !world.features().are_within(allowed_by::small_engine))
    return false;
  return world.obstacles().size() > many_pieces || disks * world.images().size() <= most_copies;
}

std::unique_ptr<Engine> make_small_engine(World& world, const PairTableKernels& kernels) {
  if (world.falls()) return std::make_unique<SmallEngine<true>>(world, kernels);
  return std::make_unique<SmallEngine<false>>(world, kernels);
}

}  // namespace carom
