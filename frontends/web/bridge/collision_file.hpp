// The CSV of a run's collisions up to the present, a part at a time, so that the engine never holds it all.
#pragma once

#include <cmath>
#include <sstream>

#include "carom/events_csv.hpp"
#include "editing/timeline/timeline.hpp"

namespace carom::web {

class CollisionFile {
 public:
  // About two gigabytes.
  static constexpr std::uint64_t most_contacts = 10'000'000;

  // Throws InputError for a run that is too long.
  explicit CollisionFile(const editing::Timeline& timeline)
      : replay_(timeline.replay_before(0)),
        end_{.until = std::nextafter(timeline.simulation().time(), never), .effort = 1U << 15U},
        csv_(text_, true, EventsCsv::columns_for(replay_.scene())) {
    // A contact is a moment within its instant. Any other moment comes after all events of its time.
    const editing::Moment::Kind kind = timeline.moment().kind;
    if (kind == editing::Moment::Kind::time) {
      end_.until = timeline.moment().time;
    } else {
      end_.contacts = timeline.contacts();
    }
    if (timeline.contacts() <= most_contacts) return;
    refuse(
        {"too_many_rows",
         "the run has had {} collisions, and a page can save {}. Save the scene, and use carom run --events.",
         timeline.contacts(), most_contacts});
  }

  // Empty once there is no more.
  std::string next_part() {
    while (!is_done_ && text_.tellp() <= 0) {
      std::vector<Collision> log;
      is_done_ = replay_.run(end_, &log) != Outcome::paused;
      csv_.write(log);
    }
    std::string part = text_.str();
    text_.str({});
    return part;
  }

 private:
  Simulation replay_;
  Stop end_;
  std::ostringstream text_;
  EventsCsv csv_;
  bool is_done_ = false;
};

}  // namespace carom::web
