#include <algorithm>
#include <sstream>

#include "carom/events_csv.hpp"
#include "carom/examples.hpp"
#include "session.hpp"

namespace carom::web {

std::string examples_json() {
  return json_list(examples(), [](const Example& example) {
    return JsonObject()
        .add("name", json_text(example.name))
        .add("title", json_text(example.title))
        .add("description", json_text(example.description))
        .str();
  });
}

std::string collisions_csv(const Timeline& timeline, std::uint64_t most) {
  const std::uint64_t last = timeline.contacts();
  const std::uint64_t skipped = last - std::min(last, most);
  Simulation replay = timeline.replay_from(skipped);
  const double until = std::nextafter(timeline.simulation().time(), never);
  replay.run({.until = until, .contacts = skipped});
  std::ostringstream out;
  EventsCsv csv(out);
  for (Outcome outcome = Outcome::paused; outcome == Outcome::paused;) {
    std::vector<Collision> log;
    outcome = replay.run({.until = until, .contacts = last, .effort = 1U << 16U}, &log);
    csv.write(log);
  }
  return out.str();
}

}  // namespace carom::web
