// Many scenes run side by side and recorded, for data sets and ensembles.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "carom/recording.hpp"

namespace carom {

struct BatchPlan {
  // Each scene, or the one scene, gets a seed as by with_seed(). Absent: they keep their own.
  std::optional<std::vector<std::uint64_t>> seeds;
  std::optional<double> until;  // the limits of a RunPlan
  std::optional<std::uint64_t> collisions;
  double start = 0;         // nothing is recorded before this time
  RecordingPlan recording;  // without `every`, each scene has one frame, at its stop
  Options options;          // its threads run a scene each
};

struct BatchEvent {
  std::int64_t scene = 0;
  EventRow event;
};

// The runs' recordings, one after the other, each with as many columns as the widest.
struct Batch {
  std::size_t size = 0;
  std::size_t frames = 0;  // of each
  Recording recording;     // without events
  std::vector<BatchEvent> events;
  std::vector<std::uint64_t> collisions;  // of each, since time 0
  std::vector<std::string> fingerprints;
};

// A scene of a batch is jammed or crushed, or waits for a collision that never comes.
class CannotGoOn : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The result is the same for any number of threads. The calling thread calls go_on() many times a second with
// the share that is done. If that says no, the batch has only the scenes that have finished, and the others
// have no fingerprint. Throws InputError or CannotGoOn, naming the scene.
Batch run_batch(const std::vector<const Scene*>& scenes, const BatchPlan& plan,
                const std::function<bool(double share)>& go_on = {});

}  // namespace carom
