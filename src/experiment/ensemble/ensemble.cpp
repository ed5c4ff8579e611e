// Among some thousands of small scenes, fetching one from memory takes longer than stepping it. So actions
// wait, and one visit to each copy makes them, takes the step and reads the new state.
#include "carom/ensemble.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>

#include "base/limits.hpp"
#include "carom/parts/jam_watch.hpp"
#include "dynamics/state/observe.hpp"
#include "experiment/ensemble/chunks.hpp"
#include "scene/json/compose.hpp"
#include "scene/keys.hpp"
#include "scene/validate/validate.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

constexpr Vec2 not_there{std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};

void check_ensemble(std::size_t count, double disks, const Options& options) {
  constexpr double bytes_per_copy = 12'000;
  constexpr double bytes_per_disk = 400;
  if (count == 0) refuse({"empty_ensemble", "an ensemble needs at least one scene."});
  if (options.threads > most_threads)
    refuse({"too_many_threads", "threads must be at most {}.", most_threads});
  if (double(count) * bytes_per_copy + disks * bytes_per_disk > process_memory())
    refuse({"ensemble_too_large", "{} scenes with {} disks in all do not fit in the memory.", count, disks});
}

}  // namespace

class Ensemble::Copies {
  // New velocities or impulses, for every copy.
  struct WaitingAction {
    bool is_impulse;
    Ensemble::Targets targets;  // with its disks listed
    std::vector<Vec2> values;
  };

  // What a thread reuses from copy to copy, so that a step allocates nothing.
  struct VisitBuffers {
    Change::Action set = Change::SetVelocities{std::vector<std::uint32_t>(), {}};
    Change::Action push = Change::ApplyImpulses{std::vector<std::uint32_t>(), {}};
    std::vector<Collision> log;
  };

 public:
  Copies(std::vector<Scene> scenes, std::size_t count, std::optional<std::uint64_t> first_seed,
         Options options)
      : scenes_(std::make_shared<const std::vector<Scene>>(std::move(scenes))),
        options_(std::move(options)),
        chunks_(count, options_.threads > 0 ? options_.threads : allowed_cores()),
        next_seed_(first_seed.value_or(0) + count) {
    options_.threads = 1;
    options_.ranks = nullptr;
    std::vector<std::optional<std::uint64_t>> seeds(count);
    for (std::size_t copy = 0; copy < count && first_seed; ++copy) seeds[copy] = *first_seed + copy;
    std::vector<std::optional<Simulation>> started = start(std::vector<std::uint8_t>(count, 1), seeds);
    copies_.reserve(count);
    for (std::size_t copy = 0; copy < count; ++copy)
      copies_.push_back({std::move(*started[copy]), seeds[copy]});
    for (const Scene& scene : *scenes_) {
      columns_ = std::max(columns_, columns_of(scene));
      if (first_seed) continue;
      note_used(scene.seed);
      for (const Gas& gas : scene.gases) note_used(gas.seed);
    }
    read_all();
  }

  void queue(bool is_impulse, std::span<const Vec2> values, Targets targets) {
    const Field field = whole_scene[is_impulse ? "impulses" : "velocities"];
    for_each_target(values.size(), targets, [&](std::size_t copy, std::size_t place, std::size_t item) {
      check_fields(values[item], field[copy][place], check_number);
    });
    constexpr std::size_t most_waiting = 8;
    if (waiting_.size() >= most_waiting) catch_up();
    waiting_.push_back({is_impulse, std::move(targets), {values.begin(), values.end()}});
  }

  void strike(std::span<const Vec2> velocities, std::span<const Vec2> tips, Targets targets) {
    if (tips.size() != velocities.size()) refuse({"tips_unlike_strikes", "each strike needs its tip."});
    catch_up();
    const auto for_each_strike = [&](auto visit) {
      for_each_target(velocities.size(), targets, [&](std::size_t copy, std::size_t place, std::size_t item) {
        naming(copy, [&] {
          visit(copies_[copy], Change::Strike{(*targets.disks)[place], velocities[item], tips[item]});
        });
      });
    };
    for_each_strike([](Copy& copy, const Change::Action& action) {
      check_action(parts_of(copy.simulation).trajectory.globals().surroundings, action);
    });
    for_each_strike([](Copy& copy, const Change::Action& action) {
      copy.attempt([&] { copy.simulation.change(action); });
    });
    read_all();
  }

  void change(std::size_t copy, const std::vector<Change::Action>& actions) {
    check_copy(copy);
    catch_up();
    naming(copy, [&] { copies_[copy].simulation.change_all(actions); });
    if (!read(copy)) read_all();
  }

  void advance(double duration, std::vector<BatchEvent>* events) {
    check_duration(duration);
    const double expected = duration > last_duration_ ? seconds_ * (duration / last_duration_) : seconds_;
    seconds_ = std::max(visit_all(expected, duration, events), 1e-9);
    last_duration_ = duration;
    const auto stuck = std::find_if(copies_.begin(), copies_.end(), std::mem_fn(&Copy::trouble));
    if (stuck != copies_.end()) throw CannotGoOn(name_of(stuck - copies_.begin()) + *stuck->trouble);
  }

  void reset(std::span<const std::uint8_t> mask, std::span<const std::uint64_t> given) {
    check_mask(mask);
    const auto count = std::size_t(std::count_if(mask.begin(), mask.end(), std::identity()));
    if (!given.empty() && given.size() != count)
      refuse({"seeds_unlike_resets", "{} scenes are reset, but there are {} seeds.", count, given.size()});
    if (count == 0) return;
    std::vector<std::optional<std::uint64_t>> seeds(size());
    for (std::size_t copy = 0, taken = 0; copy < size(); ++copy) {
      if (mask[copy] != 0) seeds[copy] = given.empty() ? next_seed_ + taken++ : given[taken++];
    }
    std::vector<std::optional<Simulation>> started = start(mask, seeds);
    for (std::size_t copy = 0; copy < size(); ++copy) {
      if (!started[copy]) continue;
      copies_[copy] = {std::move(*started[copy]), seeds[copy], waiting_.size()};
      note_used(*seeds[copy]);
      read(copy);
    }
  }

  void catch_up() {
    if (!waiting_.empty()) visit_all(seconds_, std::nullopt, nullptr);
  }

  void check_copy(std::size_t copy) const {
    if (copy >= size()) refuse({"no_such_copy", "there is no scene {}: the ensemble has {}.", copy, size()});
  }

  [[nodiscard]] std::size_t size() const { return copies_.size(); }

 private:
  friend class Ensemble;

  struct Copy {
    Simulation simulation;
    std::optional<std::uint64_t> seed;
    std::size_t actions_made = 0;                     // of those that wait
    std::shared_ptr<const std::string> trouble = {};  // if it is stuck

    // For work that has been checked, and so fails only if the scene cannot go on.
    void attempt(auto work) try {
      if (!trouble) work();
    } catch (const InputError& error) {
      trouble = std::make_shared<const std::string>(error.what());
    }
  };

  void note_used(std::uint64_t seed) { next_seed_ = std::max(next_seed_, seed + 1); }

  static std::string name_of(std::size_t copy) { return fmt::format("scene {}: ", copy); }

  static void naming(std::size_t copy, auto work) try { work(); } catch (const InputError& error) {
    refuse({"in_batch", "{}{cause}", name_of(copy), error.message()}, error.field());
  }

  [[nodiscard]] bool has(std::size_t copy, std::uint32_t disk) const {
    return !std::isnan(positions_[copy * columns_ + disk].x);
  }

  void check_mask(std::span<const std::uint8_t> mask) const {
    if (mask.size() != size())
      refuse({"mask_unlike_scenes", "the mask has {} values, but there are {} scenes.", mask.size(), size()});
  }

  // Checks the targets and lists their disks. Then calls visit(copy, place among those disks, index of the
  // value) for each that is there.
  void for_each_target(std::size_t values, Targets& targets, auto visit) const {
    if (!targets.disks) {
      targets.disks.emplace(columns_);
      std::iota(targets.disks->begin(), targets.disks->end(), 0U);
    }
    const std::vector<std::uint32_t>& disks = *targets.disks;
    for (const std::uint32_t disk : disks) {
      if (disk >= columns_) refuse({"no_such_disk", "there is no disk {} at this time.", disk});
    }
    if (!targets.copies.empty()) check_mask(targets.copies);
    if (values != size() * disks.size()) {
      refuse({"values_unlike_targets", "there are {} values for {} disks in each of {} scenes.", values,
              disks.size(), size()});
    }
    for (std::size_t copy = 0; copy < size(); ++copy) {
      if (!targets.copies.empty() && targets.copies[copy] == 0) continue;
      for (std::size_t place = 0; place < disks.size(); ++place) {
        if (has(copy, disks[place])) visit(copy, place, copy * disks.size() + place);
      }
    }
  }

  // The new simulations of the copies in a mask.
  std::vector<std::optional<Simulation>> start(std::span<const std::uint8_t> mask,
                                               std::span<const std::optional<std::uint64_t>> seeds) {
    const auto count = double(std::count_if(mask.begin(), mask.end(), std::identity()));
    std::vector<std::optional<Simulation>> started(mask.size());
    const auto start_chunk = [&](std::size_t /*chunk*/, std::size_t first, std::size_t end) {
      for (std::size_t copy = first; copy < end; ++copy) {
        if (mask[copy] == 0) continue;
        const Scene& scene = (*scenes_)[scenes_->size() == 1 ? 0 : copy];
        naming(copy, [&] {
          started[copy].emplace(seeds[copy] ? with_seed(scene, *seeds[copy]) : scene, options_);
        });
      }
    };
    seconds_per_start_ = chunks_.run(seconds_per_start_ * count, start_chunk) / count;
    return started;
  }

  void make(const WaitingAction& waiting, std::size_t copy, VisitBuffers& buffers) {
    if (!waiting.targets.copies.empty() && waiting.targets.copies[copy] == 0) return;
    // What is due at this instant may yet remove a disk.
    if (Trajectory& run = SimulationParts::of(copies_[copy].simulation).trajectory; !run.has_arrived()) {
      run.reach_the_present();
      read(copy);
    }
    const auto fill = [&](auto& action) {
      auto& [disks, values] = action;
      disks->clear();
      values.clear();
      const std::vector<std::uint32_t>& wanted = *waiting.targets.disks;
      for (std::size_t place = 0; place < wanted.size(); ++place) {
        if (!has(copy, wanted[place])) continue;
        disks->push_back(wanted[place]);
        values.push_back(waiting.values[copy * wanted.size() + place]);
      }
      return !values.empty();
    };
    const bool has_any = waiting.is_impulse ? fill(std::get<Change::ApplyImpulses>(buffers.push))
                                            : fill(std::get<Change::SetVelocities>(buffers.set));
    if (has_any) copies_[copy].simulation.change(waiting.is_impulse ? buffers.push : buffers.set);
  }

  // Returns false if the arrays have too few columns for it.
  bool visit(std::size_t index, std::optional<double> duration, VisitBuffers& buffers,
             std::vector<BatchEvent>* events) {
    constexpr std::uint64_t effort_between_interruptions = 1U << 14U;
    Copy& copy = copies_[index];
    while (copy.actions_made < waiting_.size()) {
      const WaitingAction& action = waiting_[copy.actions_made++];
      copy.attempt([&] { make(action, index, buffers); });
    }
    if (!duration || copy.trouble) return read(index);
    const Stop stop{.until = copy.simulation.time() + *duration, .effort = effort_between_interruptions};
    for (JamWatch watch;; Interruption::allow()) {
      const Outcome outcome = copy.simulation.run(stop, events != nullptr ? &buffers.log : nullptr);
      if (!buffers.log.empty() && !watch.keeps_events(copy.simulation, stop)) buffers.log.clear();
      for (const Collision& event : buffers.log) events->push_back({std::int64_t(index), row_of(event)});
      buffers.log.clear();
      if (outcome == Outcome::stuck)
        copy.trouble = std::make_shared<const std::string>(copy.simulation.trouble());
      if (outcome != Outcome::paused) return read(index);
      if (events != nullptr)
        check_recording_fits({.events = true}, 0, 0, double(events->size() * chunks_.count()));
    }
  }

  // Returns the seconds that one core would have taken.
  double visit_all(double expected_seconds, std::optional<double> duration, std::vector<BatchEvent>* events) {
    std::vector<std::vector<BatchEvent>> by_chunk(events != nullptr ? chunks_.count() : 0);
    std::atomic<bool> fits = true;
    const auto visit_chunk = [&](std::size_t chunk, std::size_t first, std::size_t end) {
      VisitBuffers buffers;
      for (std::size_t copy = first; copy < end; ++copy) {
        if (copy + 2 < end) {  // those beyond may be in the hands of another thread
          parts_of(copies_[copy + 2].simulation).trajectory.prefetch_members();
          parts_of(copies_[copy + 1].simulation).trajectory.prefetch_arrays();
        }
        if (!visit(copy, duration, buffers, events != nullptr ? &by_chunk[chunk] : nullptr)) fits = false;
      }
    };
    double seconds = 0;
    try {
      seconds = chunks_.run(expected_seconds, visit_chunk);
    } catch (...) {
      read_all();  // each copy is where the interruption found it
      throw;
    }
    for (const std::vector<BatchEvent>& own : by_chunk) events->insert(events->end(), own.begin(), own.end());
    for (std::size_t copy = 0; copy < size() && !waiting_.empty(); ++copy) copies_[copy].actions_made = 0;
    waiting_.clear();
    if (!fits) read_all();
    return seconds;
  }

  // Returns false, and reads nothing, if the arrays have too few columns.
  bool read(std::size_t copy) {
    const State& state = state_of(copies_[copy].simulation);
    if (state.next_disk_number > columns_) return false;
    Vec2* const positions = positions_.data() + copy * columns_;
    Vec2* const velocities = velocities_.data() + copy * columns_;
    const std::size_t disks = state.size();
    if (disks < columns_) {
      std::fill_n(positions, columns_, not_there);
      std::fill_n(velocities, columns_, not_there);
    }
    for (std::size_t index = 0; index < disks; ++index) {
      const DiskState disk = observe_disk(state, index);
      positions[disk.number] = disk.position;
      velocities[disk.number] = disk.velocity;
    }
    return true;
  }

  void read_all() {
    for (const Copy& copy : copies_) {
      columns_ =
          std::max<std::size_t>(columns_, parts_of(copy.simulation).trajectory.globals().next_disk_number);
    }
    positions_.resize(size() * columns_);
    velocities_.resize(size() * columns_);
    for (std::size_t copy = 0; copy < size(); ++copy) read(copy);
  }

  std::shared_ptr<const std::vector<Scene>> scenes_;  // one for all copies, or one for each
  Options options_;
  Chunks chunks_;
  std::uint64_t next_seed_;
  std::vector<Copy> copies_;
  std::vector<WaitingAction> waiting_;
  std::size_t columns_ = 0;
  std::vector<Vec2> positions_;
  std::vector<Vec2> velocities_;  // without the actions that wait

  // What one core took lately. Until that is known, all threads are used.
  double seconds_ = never;
  double last_duration_ = 0;
  double seconds_per_start_ = never;
};

Ensemble::Ensemble(Scene scene, std::size_t count, std::uint64_t first_seed, const Options& options) {
  check_ensemble(count, double(count) * double(count_disks(scene)), options);
  copies_ = std::make_unique<Copies>(std::vector{std::move(scene)}, count, first_seed, options);
}

Ensemble::Ensemble(std::vector<Scene> scenes, const Options& options) {
  const std::size_t count = scenes.size();
  double disks = 0;
  for (const Scene& scene : scenes) disks += double(count_disks(scene));
  check_ensemble(count, disks, options);
  copies_ = std::make_unique<Copies>(std::move(scenes), count, std::nullopt, options);
}

Ensemble::Ensemble(const Ensemble& other) : copies_(std::make_unique<Copies>(*other.copies_)) {}
Ensemble& Ensemble::operator=(const Ensemble& other) { return *this = Ensemble(other); }
Ensemble::Ensemble(Ensemble&& other) noexcept = default;
Ensemble& Ensemble::operator=(Ensemble&& other) noexcept = default;
Ensemble::~Ensemble() = default;

void Ensemble::set_velocities(std::span<const Vec2> velocities, Targets targets) {
  copies_->queue(false, velocities, std::move(targets));
}
void Ensemble::apply_impulses(std::span<const Vec2> impulses, Targets targets) {
  copies_->queue(true, impulses, std::move(targets));
}
void Ensemble::strike(std::span<const Vec2> velocities, std::span<const Vec2> tips, Targets targets) {
  copies_->strike(velocities, tips, std::move(targets));
}
void Ensemble::change(std::size_t copy, const std::vector<Change::Action>& actions) {
  copies_->change(copy, actions);
}
void Ensemble::advance(double duration, std::vector<BatchEvent>* events) {
  copies_->advance(duration, events);
}
void Ensemble::reset(std::span<const std::uint8_t> mask, std::span<const std::uint64_t> seeds) {
  copies_->reset(mask, seeds);
}

std::size_t Ensemble::size() const { return copies_->size(); }
std::size_t Ensemble::columns() const { return copies_->columns_; }
bool Ensemble::is_stuck(std::size_t copy) const { return copies_->copies_.at(copy).trouble != nullptr; }
std::optional<std::uint64_t> Ensemble::seed(std::size_t copy) const { return copies_->copies_.at(copy).seed; }
std::span<const Vec2> Ensemble::positions() const { return copies_->positions_; }

std::span<const Vec2> Ensemble::velocities() {
  copies_->catch_up();
  return copies_->velocities_;
}

const Simulation& Ensemble::operator[](std::size_t copy) {
  copies_->check_copy(copy);
  copies_->catch_up();
  return copies_->copies_[copy].simulation;
}

}  // namespace carom
