// Each disk's position, velocity, momentum or energy against time, from a replay of the recent past.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "frame.hpp"

namespace carom::web {
namespace {

constexpr double seconds_shown = 20;
constexpr double samples = 200;
constexpr std::uint64_t most_events = 60'000;

enum class Plotted { x, y, vx, vy, px, py, energy };

double value_of(Plotted plotted, Vec2 position, Vec2 velocity, double mass) {
  const int axis = int(plotted) % 2;
  if (plotted <= Plotted::y) return position[axis];
  if (plotted <= Plotted::vy) return velocity[axis];
  return plotted == Plotted::energy ? mass * dot(velocity, velocity) / 2 : mass * velocity[axis];
}

}  // namespace

std::string graphs_json(const Editor& editor, const std::vector<std::size_t>& indices,
                        const JsonField& quantity, bool comoving) {
  const auto plotted = Plotted(quantity.choice({"x", "y", "vx", "vy", "px", "py", "energy"}));
  const Simulation& present = editor.simulation();
  // The axis grows with the run, by round steps, so that the first collision is not pressed against its edge.
  const double rate = editor.guides().rate;
  const double span =
      std::min(seconds_shown * rate, next_round_number(std::max(1.25 * present.time(), 2 * rate)));
  const Vec2 observer = comoving ? velocity_of_centre(present) : Vec2{};
  const Vec2 origin_now = comoving ? centre_of_mass(present) : Vec2{};
  const auto seen_value = [&](double time, Vec2 position, Vec2 velocity, double mass) {
    return value_of(plotted, position - origin_now - observer * (time - present.time()), velocity - observer,
                    mass);
  };
  const double from = std::max(present.time() - span, 0.0);
  std::map<std::uint32_t, std::vector<Vec2>> curves;
  for (const std::size_t index : indices) curves[present.disk(index).number];
  const auto note = [&](std::uint32_t number, double time, double value) {
    if (curves.contains(number) && std::isfinite(value)) curves[number].push_back({time, value});
  };

  Simulation replay = editor.timeline().replay_before(from);
  const bool is_too_busy = present.totals().events() - replay.totals().events() > most_events;
  std::vector<Vec2> total;
  for (double step = std::floor(from / span * samples), time = -1; !is_too_busy && time < present.time();
       ++step) {
    time = std::clamp(step * span / samples, from, present.time());
    std::vector<Collision> log;
    replay.run({.until = time}, time > from ? &log : nullptr);
    for (const Collision& collision : log) {
      for (const Party* party : {&collision.first, &collision.second}) {
        if (party == &collision.second && !collision.has_two_disks()) continue;
        for (const Vec2 velocity : {party->velocity_before, party->velocity_after})
          note(party->number, collision.time,
               seen_value(collision.time, party->position, velocity, party->mass));
      }
    }
    const Simulation& shown = time == present.time() ? present : replay;
    double sum = 0;
    for (std::size_t index = 0; index < shown.size(); ++index) {
      const DiskState disk = shown.disk(index);
      const double value = seen_value(time, disk.position, disk.velocity, disk.mass);
      note(disk.number, time, value);
      if (std::isfinite(value)) sum += value;
    }
    if (plotted >= Plotted::px && indices.size() == present.size()) total.push_back({time, sum});
  }

  const auto curve_json = [&](std::size_t index) {
    return JsonObject()
        .add("index", std::to_string(index))
        .add("points", json_list(curves[present.disk(index).number], json_vector))
        .str();
  };
  return JsonObject()
      .add("from", json_number(from))
      .add("to", json_number(from + span))
      .add("isTooBusy", encode(is_too_busy))
      .add("curves", json_list(indices, curve_json))
      .add("total", json_list(total, json_vector))
      .str();
}

}  // namespace carom::web
