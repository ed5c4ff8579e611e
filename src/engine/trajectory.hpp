// A State in motion: runs an engine through epochs and changes up to a stop.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/simulation.hpp"
#include "engine/engine.hpp"

namespace carom {

class Trajectory {
 public:
  // Throws InputError for an instruction set that the machine lacks, or too many threads.
  Trajectory(State state, Options options);
  Trajectory(const Trajectory& other);
  Trajectory& operator=(const Trajectory&) = delete;
  ~Trajectory() = default;

  Outcome run(const Stop& stop, std::vector<Collision>* log = nullptr);
  // Makes a change now, and returns it as it was added to the state's list.
  Change change(const Change::Action& action);

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  [[nodiscard]] const Teamwork& teamwork() const { return teamwork_; }

 private:
  void prepare();
  void forget();
  [[nodiscard]] const Change* next_change() const;
  [[nodiscard]] std::uint64_t events_allowed(const Stop& stop) const;
  [[nodiscard]] std::uint64_t patience_left(const Stop& stop) const;
  void move_clock(double goal, bool is_pause);
  Outcome ran_out();
  std::optional<Outcome> pass_epoch_end();
  std::optional<Outcome> make_next_change();
  Outcome jammed();
  Outcome gave_up();
  Outcome report(Outcome outcome, std::string trouble);

  State state_;
  Options options_;
  bool chooses_engine_;  // naming an instruction set asks for the fast engine, however few the disks
  std::string trouble_;
  Teamwork teamwork_;

  // These follow from the state, and are made when first needed.
  std::optional<World> world_;
  std::unique_ptr<Engine> engine_;
  bool has_colliders_ = false;
  bool settled_ = false;  // no event will happen until a change is made
  std::uint64_t events_at_last_check_ = unlimited;

  // The clock before the pauses since the last event, which is where it stays if no other event comes.
  struct Unpaused {
    std::uint64_t events = unlimited;
    Clock clock;
  } unpaused_;
};

}  // namespace carom
