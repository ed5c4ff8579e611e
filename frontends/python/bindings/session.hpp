// An experiment that Python's threads can share. The GIL guards its fields.
#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "carom/experiment.hpp"

namespace carom::python {

class Session {
 public:
  explicit Session(Experiment experiment, std::string file = {})
      : source(std::move(file)), experiment_(std::move(experiment)) {}

  // Valid while the GIL is held. The thread that runs it may read it too, from a progress callback.
  [[nodiscard]] const Experiment& read() const {
    if (runner_ != std::this_thread::get_id()) refuse_if_running();
    return experiment_;
  }
  [[nodiscard]] const Simulation& simulation() const { return read().simulation; }

  // The sole right to the experiment, which lasts through a release of the GIL.
  class Claim {
   public:
    explicit Claim(Session& session) : experiment(session.experiment_), session_(session) {
      session.refuse_if_running();
      session.runner_ = std::this_thread::get_id();
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { session_.runner_ = {}; }

    Experiment& experiment;

   private:
    Session& session_;
  };

  // Means need a reading just before each change and one after it, which cost far more than a short step. So
  // a step takes none at its end, and a change that follows one ends the means.
  enum class Means { kept, in_steps, ended };
  // Returns whether the step is to be measured.
  bool begin_step() {
    if (means == Means::kept) means = Means::in_steps;
    return means == Means::in_steps;
  }
  void note_change() {
    if (means != Means::in_steps) return;
    means = Means::ended;
    experiment_.meter = {};
  }

  Means means = Means::kept;
  std::string source;                 // the file that it came from, which no output may replace
  std::set<std::string> checkpoints;  // those that it has read or written, and so need not resume from

 private:
  void refuse_if_running() const {
    if (runner_ == std::thread::id()) return;
    throw std::runtime_error(
        "this simulation is running. Wait for its run to end, or give each thread a copy().");
  }

  Experiment experiment_;
  std::thread::id runner_;
};

}  // namespace carom::python
