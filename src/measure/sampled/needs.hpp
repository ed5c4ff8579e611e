// What a sampled measurement may need of a scene, in order to have a meaning in it.
#pragma once

#include "measure/reading/reading.hpp"

namespace carom {

// A measurement that has been asked for, and the run at that moment.
struct MeasurementRequest {
  std::string_view name;
  const Simulation& simulation;
  const Reading& reading;
  Features features_ever;

  [[nodiscard]] Message refusal(const std::string& reason) const {
    return {"measurement_not_possible", "{} cannot be measured here: {}.", name, reason};
  }
};

// Says what is missing, if anything.
using Need = std::optional<Message> (*)(const MeasurementRequest& request);

inline std::optional<Message> a_box(const MeasurementRequest& request) {
  if (!request.reading.has(Feature::open_plane)) return std::nullopt;
  return Message{"measurement_needs_box", "{} has no meaning in the open plane: it needs a box.",
                 request.name};
}

// A box, or obstacles that hold the disks in.
inline std::optional<Message> an_enclosure(const MeasurementRequest& request) {
  return is_contained(request.reading) ? std::nullopt : a_box(request);
}

}  // namespace carom
