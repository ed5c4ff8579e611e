// Threads as the tiled engine's workers. The disks' home is the world's own state.
#pragma once

#include <algorithm>
#include <future>
#include <utility>

#include "dynamics/apply/apply.hpp"
#include "parallel/workers.hpp"

namespace carom {

class ThreadWorkers final : public Workers {
 public:
  ThreadWorkers(World& world, std::uint32_t threads, std::string instruction_set)
      : world_(world), instruction_set_(std::move(instruction_set)), tiles_(threads) {}

  [[nodiscard]] std::uint32_t size() const override { return static_cast<std::uint32_t>(tiles_.size()); }

  void decompose(const Grid& grid, const Census& census, double now) override {
    const Layout layout(grid, census);
    dismiss();
    in_parallel([&](std::uint32_t number) {
      std::vector<std::uint32_t> seen;
      for (std::uint32_t disk = 0; disk < home_.size(); ++disk) {
        const Body& body = home_.bodies[disk];
        if (layout.sees(number, motion_of(home_, disk, now).position, body.radius)) seen.push_back(disk);
      }
      Subset disks(empty_part_of(home_));
      disks.state.clock.now = now;
      disks.reserve(seen.size());
      for (const std::uint32_t disk : std::exchange(seen, {})) disks.add(record_of(home_, disk, disk));
      tiles_[number] = std::make_unique<Tile>(layout, number, std::move(disks), instruction_set_);
    });
  }

  Pace advance(const Window& window) override {
    std::vector<Pace> paces(size());
    in_parallel([&](std::uint32_t number) { paces[number] = tiles_[number]->advance(window); });
    return *std::max_element(paces.begin(), paces.end());
  }

  // A tile reports on its own disks and corrects only its ghosts, so the two can go on at once.
  WindowTally judge(const Window& window) override {
    std::vector<Bounds> territories;
    territories.reserve(size());
    for (const auto& tile : tiles_) territories.push_back(tile->border().territory());
    std::vector<WindowTally> tallies(size());
    in_parallel([&](std::uint32_t number) {
      for (std::uint32_t from = 0; from < size(); ++from)
        tiles_[number]->update_ghosts(from, tiles_[from]->border().ghost_updates(number));
      tallies[number] = tiles_[number]->judge(window, territories);
    });
    WindowTally sum;
    for (const WindowTally& tally : tallies) sum.add(tally);
    return sum;
  }

  std::uint64_t commit(double last_collision) override {
    std::uint64_t quiet_events = 0;
    for (const auto& tile : tiles_) quiet_events += tile->quiet_events_from(last_collision);
    in_parallel([&](std::uint32_t number) {
      tiles_[number]->bring_home(home_, [](std::uint32_t index) { return index; });
      tiles_[number]->end_window();
    });
    return quiet_events;
  }

  std::vector<Journal> take_journals() override {
    std::vector<Journal> journals(size());
    in_parallel([&](std::uint32_t number) { journals[number] = tiles_[number]->end_window(); });
    return journals;
  }

  void replay(std::span<const Event> events) override {
    for (std::size_t next = 0; next < events.size(); ++next) {
      const Event& soon = events[std::min(next + 8, events.size() - 1)];
      prefetch(&home_.bodies[soon.disk]);
      prefetch(&home_.bodies[index_of(soon.other)]);
      apply_alone(world_, events[next]);
    }
  }

  void begin_epoch(double length) override {
    in_parallel([&](std::uint32_t number) { tiles_[number]->begin_epoch(length, home_.scales); });
  }

  void dismiss() override {
    for (auto& tile : tiles_) tile.reset();
  }

 private:
  // No thread outlives a call, so a process may fork between two.
  template <class Job>
  void in_parallel(Job job) {
    std::vector<std::future<void>> others;
    for (std::uint32_t number = 1; number < size(); ++number)
      others.push_back(std::async(std::launch::async, job, number));
    job(0);
    for (auto& other : others) other.get();
  }

  World& world_;
  State& home_ = world_.state_to_write();
  std::string instruction_set_;
  std::vector<std::unique_ptr<Tile>> tiles_;
};

}  // namespace carom
