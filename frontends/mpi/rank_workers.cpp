// Ranks as the workers.
#include <algorithm>
#include <numeric>
#include <utility>

#include "carom/simulation.hpp"
#include "orders.hpp"
#include "parallel/workers.hpp"
#include "rank_disks.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

Share& share_of(Message& order) { return share_numbered(order.next<ShareNumber>()); }

// To the higher ranks or to the lower, so that only half of them are in memory at a time.
void exchange_ghosts(Tile& tile, bool upwards) {
  std::vector<std::vector<GhostUpdate>> updates(size());
  for (std::uint32_t to = 0; to < size(); ++to) {
    if ((to > rank()) == upwards) updates[to] = tile.ghost_updates(to);
  }
  updates = exchange(updates);
  for (std::uint32_t from = 0; from < size(); ++from) tile.update_ghosts(from, updates[from]);
}

const Order decompose_order{
    "decompose", [](Message& order) {
      Share& share = share_in(order);
      order.take(share.home.state.clock.now);
      const auto cuts = order.next<Grid>();
      const Layout layout(cuts, order.next<Census>());
      // Machines may differ, and every instruction set gives the same bits.
      const auto wanted = order.next<std::string>();
      const std::vector<std::string> sets = instruction_sets();
      mpi::decompose(share, layout, std::count(sets.begin(), sets.end(), wanted) > 0 ? wanted : sets.front());
    }};

const Order advance_order{"advance", [](Message& order) {
                            Tile& tile = *share_of(order).tile;
                            return gather(tile.advance(order.next<Window>()));
                          }};

const Order judge_order{"judge", [](Message& order) {
                          Tile& tile = *share_of(order).tile;
                          const std::vector<Bounds> territories = gather(tile.territory());
                          for (const bool upwards : {true, false}) exchange_ghosts(tile, upwards);
                          WindowTally tally = tile.judge(order.next<Window>(), territories);
                          Archive archive;
                          archive(tally);
                          return report(archive.written());
                        }};

const Order commit_order{"commit", [](Message& order) {
                           Share& share = share_of(order);
                           const std::uint64_t quiet_events =
                               share.tile->quiet_events_from(order.next<double>());
                           mpi::commit(share);
                           share.tile->end_window();
                           return gather(quiet_events);
                         }};

const Order journals_order{"journals", [](Message& order) {
                             Tile& tile = *share_of(order).tile;
                             Journal journal = tile.take_journal();
                             tile.end_window();
                             return report(std::move(journal));
                           }};

const Order epoch_order{"epoch", [](Message& order) {
                          Tile& tile = *share_of(order).tile;
                          const auto duration = order.next<double>();
                          tile.begin_epoch(duration, order.next<Scales>());
                        }};

const Order dismiss_order{"dismiss", [](Message& order) { share_of(order).tile.reset(); }};

const Order borrow_order{"borrow", [](Message& order) {
                           const Subset& home = share_of(order).home;
                           std::vector<DiskRecord> records;
                           for (const std::uint32_t index : order.next<std::vector<std::uint32_t>>()) {
                             const std::uint32_t place = home.place_of(index);
                             if (place != Subset::absent)
                               records.push_back(record_of(home.state, place, index));
                           }
                           return report(std::move(records));
                         }};

const Order give_back_order{"give back", [](Message& order) {
                              Subset& home = share_of(order).home;
                              for (const DiskRecord& record : order.next<std::vector<DiskRecord>>()) {
                                const std::uint32_t place = home.place_of(record.index);
                                if (place != Subset::absent) store(home.state, place, record);
                              }
                            }};

class RankWorkers final : public Workers {
 public:
  RankWorkers(RankDisks& disks, World& world, State& whole, std::string instruction_set)
      : disks_(disks), world_(world), whole_(whole), instruction_set_(std::move(instruction_set)) {}

  [[nodiscard]] std::uint32_t size() const override { return mpi::size(); }

  void decompose(const Grid& grid, const Census& census, double now) override {
    subdomain_ = {grid.largest_radius, grid.box};
    disks_.forget_fetched();
    decompose_order(about(disks_.number(), whole_).put(now, grid, census, instruction_set_));
  }

  Pace advance(const Window& window) override {
    const std::vector<Pace> paces = advance_order(order().put(window));
    return *std::max_element(paces.begin(), paces.end());
  }

  WindowTally judge(const Window& window) override {
    WindowTally sum;
    for (const std::string& bytes : judge_order(order().put(window))) {
      WindowTally tally;
      Archive{bytes}(tally);
      sum.add(tally);
    }
    return sum;
  }

  std::uint64_t commit(double last_collision) override {
    disks_.forget_fetched();
    const std::vector<std::uint64_t> counts = commit_order(order().put(last_collision));
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  std::vector<Journal> take_journals() override { return journals_order(order()); }

  void replay(std::span<const Event> events) override {
    constexpr std::size_t most = 8192;
    for (std::size_t first = 0; first < events.size(); first += most) {
      replay_here(events.subspan(first, std::min(most, events.size() - first)));
    }
  }

  void begin_epoch(double length) override { epoch_order(order().put(length, whole_.scales)); }

  void dismiss() override { dismiss_order(order()); }

 private:
  [[nodiscard]] Message order() const { return Message().put(disks_.number()); }

  // Rank 0 borrows the disks that the events name. An event replaces its disks' partners, so none is missed.
  void replay_here(std::span<const Event> events) {
    Subset borrowed = borrow(events);
    State& state = borrowed.state;
    std::swap<Setting>(state, whole_);  // so the events are counted in the whole
    World world(state, subdomain_);
    world.log_to(world_.log());
    for (Event event : events) {
      event.disk = borrowed.first_from(event.disk);
      event.other = borrowed.inner_link(event.other, event.disk);
      world.apply_alone(event);
    }
    std::swap<Setting>(state, whole_);
    give_back(borrowed);
  }

  Subset borrow(std::span<const Event> events) {
    std::vector<std::uint32_t> wanted;
    for (const Event& event : events) wanted.insert(wanted.end(), {event.disk, index_of(event.other)});
    std::sort(wanted.begin(), wanted.end());
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    const auto lent = borrow_order(order().put(wanted));
    Subset borrowed(setting_of(whole_));
    for (const std::vector<DiskRecord>& records : lent) {
      for (const DiskRecord& record : records) borrowed.add(record);
    }
    borrowed.sort();
    return borrowed;
  }

  void give_back(const Subset& borrowed) {
    disks_.forget_fetched();
    std::vector<DiskRecord> records;
    for (std::uint32_t place = 0; place < borrowed.state.size(); ++place)
      records.push_back(borrowed.record(place));
    give_back_order(order().put(records));
  }

  RankDisks& disks_;
  World& world_;
  State& whole_;
  std::string instruction_set_;
  Subdomain subdomain_;
};

}  // namespace

std::unique_ptr<Workers> RankDisks::make_workers(World& world, State& whole,
                                                 const std::string& instruction_set) {
  return std::make_unique<RankWorkers>(*this, world, whole, instruction_set);
}

}  // namespace carom::mpi
