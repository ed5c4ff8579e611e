// The crew whose tiles are ranks.
#include <algorithm>
#include <numeric>
#include <utility>

#include "carom/simulation.hpp"
#include "deal.hpp"
#include "orders.hpp"
#include "parallel/crew.hpp"
#include "spread_disks.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

Share& share_of(Message& order) { return share_numbered(order.next<ShareNumber>()); }

// To the higher ranks or to the lower, so that only half of them are in memory at a time.
void trade_testimonies(Tile& tile, bool upwards) {
  std::vector<std::vector<Testimony>> testimonies(size());
  for (std::uint32_t to = 0; to < size(); ++to) {
    if ((to > rank()) == upwards) testimonies[to] = tile.testify(to);
  }
  testimonies = exchange(testimonies);
  for (std::uint32_t from = 0; from < size(); ++from) tile.hear(from, testimonies[from]);
}

class RankCrew final : public Crew {
 public:
  RankCrew(SpreadDisks& disks, World& world, State& whole, std::string instruction_set)
      : disks_(disks), world_(world), whole_(whole), instruction_set_(std::move(instruction_set)) {}

  [[nodiscard]] std::uint32_t size() const override { return mpi::size(); }

  void deal(const Grid& grid, const Census& census, double now) override {
    subdomain_ = {grid.largest_radius, grid.box};
    disks_.forget_fetched();
    everywhere(about(disks_.number(), whole_).put(now, grid, census, instruction_set_), [](Message& order) {
      Share& share = share_in(order);
      order.take(share.home.state.clock.now);
      const auto cuts = order.next<Grid>();
      const Layout layout(cuts, order.next<Census>());
      // Machines may differ, and every instruction set gives the same bits.
      const auto wanted = order.next<std::string>();
      const std::vector<std::string> sets = instruction_sets();
      mpi::deal(share, layout, std::count(sets.begin(), sets.end(), wanted) > 0 ? wanted : sets.front());
    });
  }

  Pace advance(const Window& window) override {
    const std::vector<Pace> paces = everywhere(order().put(window), [](Message& order) {
      Tile& tile = *share_of(order).tile;
      return gather(tile.advance(order.next<Window>()));
    });
    return *std::max_element(paces.begin(), paces.end());
  }

  WindowTally judge(const Window& window) override {
    const std::vector<WindowTally> tallies = everywhere(order().put(window), [](Message& order) {
      Tile& tile = *share_of(order).tile;
      const std::vector<Bounds> territories = gather(tile.territory());
      for (const bool upwards : {true, false}) trade_testimonies(tile, upwards);
      return gather(tile.judge(order.next<Window>(), territories));
    });
    WindowTally sum;
    for (const WindowTally& tally : tallies) sum.add(tally);
    return sum;
  }

  std::uint64_t bring_home(double last_collision) override {
    disks_.forget_fetched();
    const std::vector<std::uint64_t> counts = everywhere(order().put(last_collision), [](Message& order) {
      Share& share = share_of(order);
      const std::uint64_t quiet_events = share.tile->quiet_events_from(order.next<double>());
      mpi::bring_home(share);
      share.tile->end_window();
      return gather(quiet_events);
    });
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  std::vector<Journal> take_journals() override {
    return everywhere(order(), [](Message& order) {
      Tile& tile = *share_of(order).tile;
      Journal journal = tile.take_journal();
      tile.end_window();
      return report(std::move(journal));
    });
  }

  void replay(std::span<const Event> events) override {
    constexpr std::size_t most = 8192;
    for (std::size_t first = 0; first < events.size(); first += most) {
      replay_here(events.subspan(first, std::min(most, events.size() - first)));
    }
  }

  void begin_epoch(double length) override {
    everywhere(order().put(length, whole_.scales), [](Message& order) {
      Tile& tile = *share_of(order).tile;
      const auto duration = order.next<double>();
      tile.begin_epoch(duration, order.next<Scales>());
    });
  }

  void dismiss() override {
    everywhere(order(), [](Message& order) { share_of(order).tile.reset(); });
  }

 private:
  [[nodiscard]] Message order() const { return Message().put(disks_.number()); }

  // Rank 0 borrows the disks that the events name. An event replaces its disks' partners, so none is missed.
  void replay_here(std::span<const Event> events) {
    Subset borrowed = borrow(events);
    State& state = borrowed.state;
    const auto copy_counts = [](const State& from, State& to) {
      to.clock = from.clock;
      to.totals = from.totals;
      to.jam_score = from.jam_score;
      to.jam_suspect = from.jam_suspect;
      to.quiet_events = from.quiet_events;
    };
    copy_counts(whole_, state);
    World world(state, subdomain_);
    world.log_to(world_.log());
    for (Event event : events) {
      event.disk = borrowed.first_from(event.disk);
      event.other = borrowed.inner_link(event.other, event.disk);
      world.apply(event);
    }
    copy_counts(state, whole_);
    give_back(borrowed);
  }

  Subset borrow(std::span<const Event> events) {
    std::vector<std::uint32_t> wanted;
    for (const Event& event : events) wanted.insert(wanted.end(), {event.disk, index_of(event.other)});
    std::sort(wanted.begin(), wanted.end());
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    const auto lent = everywhere(order().put(wanted), [](Message& order) {
      const Subset& home = share_of(order).home;
      std::vector<DiskRecord> members;
      for (const std::uint32_t index : order.next<std::vector<std::uint32_t>>()) {
        const std::uint32_t place = home.place_of(index);
        if (place != Subset::absent) members.push_back(record_of(home.state, place, index));
      }
      return report(std::move(members));
    });
    Subset borrowed(setting_of(whole_));
    for (const std::vector<DiskRecord>& members : lent) {
      for (const DiskRecord& member : members) borrowed.add(member);
    }
    borrowed.sort();
    return borrowed;
  }

  void give_back(const Subset& borrowed) {
    disks_.forget_fetched();
    std::vector<DiskRecord> members;
    for (std::uint32_t place = 0; place < borrowed.state.size(); ++place)
      members.push_back(borrowed.member(place));
    everywhere(order().put(members), [](Message& order) {
      Subset& home = share_of(order).home;
      for (const DiskRecord& member : order.next<std::vector<DiskRecord>>()) {
        const std::uint32_t place = home.place_of(member.index);
        if (place != Subset::absent) store(home.state, place, member);
      }
    });
  }

  SpreadDisks& disks_;
  World& world_;
  State& whole_;
  std::string instruction_set_;
  Subdomain subdomain_;
};

}  // namespace

std::unique_ptr<Crew> SpreadDisks::make_crew(World& world, State& whole, const std::string& instruction_set) {
  return std::make_unique<RankCrew>(*this, world, whole, instruction_set);
}

}  // namespace carom::mpi
