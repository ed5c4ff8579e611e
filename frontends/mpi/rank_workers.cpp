// The ranks of an MPI job as the tiled engine's workers, each with one tile.
#include <algorithm>
#include <numeric>
#include <utility>

#include "base/any_of.hpp"
#include "dynamics/ties/ties.hpp"
#include "orders.hpp"
#include "parallel/workers.hpp"
#include "rank_disks.hpp"
#include "wire.hpp"

namespace carom::mpi {
namespace {

Tile& tile_of(ShareNumber number) { return *share_numbered(number).tile; }

// Sends the ghost updates to the higher ranks or to the lower, so that only half are in memory at a time.
void exchange_ghosts(Tile& tile, bool upwards) {
  std::vector<std::vector<GhostUpdate>> updates(size());
  for (std::uint32_t to = 0; to < size(); ++to) {
    if ((to > rank()) == upwards) updates[to] = tile.border().ghost_updates(to);
  }
  updates = exchange(updates);
  for (std::uint32_t from = 0; from < size(); ++from) tile.update_ghosts(from, updates[from]);
}

// These are orders: every rank carries them out together.

void make_tile(ShareNumber number, const std::string& globals, double now, const Grid& grid,
               const Census& census, const std::string& instruction_set) {
  Share& share = share_with_globals(number, globals);
  share.home.state.clock.now = now;
  decompose(share, Layout(grid, census), instruction_set);
}

std::vector<Pace> advance_tile(ShareNumber number, Window window) {
  return gather(tile_of(number).advance(window));
}

std::vector<std::string> judge_tile(ShareNumber number, Window window) {
  Tile& tile = tile_of(number);
  const std::vector<Bounds> territories = gather(tile.border().territory());
  for (const bool upwards : {true, false}) exchange_ghosts(tile, upwards);
  WindowTally tally = tile.judge(window, territories);
  Archive archive;
  archive(tally);
  return report(archive.written());
}

std::vector<std::uint64_t> commit_tile(ShareNumber number, double last_collision) {
  auto& [home, tile] = share_numbered(number);
  const std::uint64_t quiet_events = tile->quiet_events_from(last_collision);
  // The home holds the tile's own disks and no others, in the same order.
  tile->bring_home(home.state, [place = 0U](std::uint32_t /*index*/) mutable { return place++; });
  tile->end_window();
  return gather(quiet_events);
}

std::vector<Journal> send_journal(ShareNumber number) { return report(tile_of(number).end_window()); }

void begin_tile_epoch(ShareNumber number, double length, Scales scales) {
  tile_of(number).begin_epoch(length, scales);
}

void dismiss_tile(ShareNumber number) { share_numbered(number).tile.reset(); }

std::vector<std::vector<DiskRecord>> lend_disks(ShareNumber number,
                                                const std::vector<std::uint32_t>& indices) {
  const Subset& home = share_numbered(number).home;
  std::vector<DiskRecord> records;
  for (const std::uint32_t index : indices) {
    const std::uint32_t place = home.place_of(index);
    if (place != Subset::absent) records.push_back(record_of(home.state, place, index));
  }
  return report(std::move(records));
}

void take_disks_back(ShareNumber number, const std::vector<DiskRecord>& records) {
  Subset& home = share_numbered(number).home;
  for (const DiskRecord& record : records) {
    const std::uint32_t place = home.place_of(record.index);
    if (place != Subset::absent) store(home.state, place, record);
  }
}

class RankWorkers final : public Workers {
 public:
  RankWorkers(RankDisks& disks, World& world, State& whole, std::string instruction_set)
      : disks_(disks), world_(world), whole_(whole), instruction_set_(std::move(instruction_set)) {}

  [[nodiscard]] std::uint32_t size() const override { return mpi::size(); }

  void decompose(const Grid& grid, const Census& census, double now) override {
    subdomain_ = {grid.largest_radius, grid.box};
    disks_.forget_fetched();
    Order<make_tile>::give(number_, globals_json(whole_), now, grid, census, instruction_set_);
  }

  Pace advance(const Window& window) override {
    const std::vector<Pace> paces = Order<advance_tile>::give(number_, window);
    return *std::max_element(paces.begin(), paces.end());
  }

  WindowTally judge(const Window& window) override {
    WindowTally sum;
    for (const std::string& bytes : Order<judge_tile>::give(number_, window)) {
      WindowTally tally;
      Archive{bytes}(tally);
      sum.add(tally);
    }
    return sum;
  }

  std::uint64_t commit(double last_collision) override {
    disks_.forget_fetched();
    const std::vector<std::uint64_t> counts = Order<commit_tile>::give(number_, last_collision);
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  std::vector<Journal> take_journals() override { return Order<send_journal>::give(number_); }

  void replay(std::span<const Event> events) override {
    constexpr std::size_t most = 8192;
    for (std::size_t first = 0; first < events.size(); first += most) {
      replay_here(events.subspan(first, std::min(most, events.size() - first)));
    }
  }

  void begin_epoch(double length) override { Order<begin_tile_epoch>::give(number_, length, whole_.scales); }

  void dismiss() override { Order<dismiss_tile>::give(number_); }

 private:
  // Rank 0 borrows the disks that the events name, applies the events, and gives the disks back. A borrowed
  // disk's old partner may be absent, which does no harm since each event sets the partners of its disks
  // anew.
  void replay_here(std::span<const Event> events) {
    Subset borrowed = borrow(events);
    State& state = borrowed.state;
    std::swap<GlobalState>(state, whole_);  // so the events are counted in the whole
    World world(state, subdomain_);
    world.log_to(world_.log());
    for (Event event : events) {
      event.disk = borrowed.first_from(event.disk);
      event.other = borrowed.inner_link(event.other, event.disk);
      apply_alone(world, event);
    }
    std::swap<GlobalState>(state, whole_);
    give_back(borrowed);
  }

  Subset borrow(std::span<const Event> events) {
    std::vector<std::uint32_t> wanted;
    for (const Event& event : events) wanted.insert(wanted.end(), {event.disk, index_of(event.other)});
    sort_uniquely(wanted);
    Subset borrowed(empty_part_of(whole_));
    for (const std::vector<DiskRecord>& records : Order<lend_disks>::give(number_, wanted)) {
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
    Order<take_disks_back>::give(number_, records);
  }

  RankDisks& disks_;
  ShareNumber number_ = disks_.number();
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
