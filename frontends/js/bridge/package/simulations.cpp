// The functions behind the package's Simulation (../../src/simulation.ts). Those that a loop calls take and
// give plain numbers. The others go through `ask`, as JSON.
#include <cstring>

#include "calls.hpp"
#include "carom/examples.hpp"
#include "carom/explain.hpp"
#include "carom/parts/event_row.hpp"
#include "carom/parts/jam_watch.hpp"
#include "carom/run.hpp"
#include "drawing/guides.hpp"
#include "geometry/shapes.hpp"
#include "scene/json/compose.hpp"
#include "scene/json/from_json.hpp"
#include "scene/ranges.hpp"

namespace carom::js {

struct Handle {
  Simulation simulation;
  std::vector<Collision> log = {};  // of the present step or run
  std::optional<Guides> guides = {};
  JamWatch watch = {};  // of the same events
};

namespace {

// An option as the key that gives it.
std::string as_key(std::string_view option, std::string_view value) {
  if (option == "separate") return "carom convert --separate";
  if (option == "set") return "the override " + std::string(value);
  return value.empty() ? '"' + std::string(option) + '"'
                       : "{" + std::string(option) + ": " + std::string(value) + "}";
}

// The scene is an object's JSON, which has no lines to name, or a file's text, or an example.
Simulation open(const JsonField& request, std::string_view text) {
  std::vector<Override> overrides;
  for (std::size_t index = 0; index < request["overrides"].size(); ++index) {
    const JsonField pair = request["overrides"].at(index);
    overrides.push_back({pair.at(0).text(), pair.at(1).text()});
  }
  const Options options{.record_changes = request["recordChanges"].truth()};
  if (!request["name"]) return Simulation(with_overrides(compose_scene(text), overrides), options);
  const std::string name = request["name"].text();
  if (request["isExample"].truth()) {
    const Example* example = find_example(name);
    if (example == nullptr) refuse({"no_such_example", "{}: there is no such example.", name});
    text = example->json;
  }
  Scene scene = parse_scene(text, name, overrides);
  try {
    return Simulation(std::move(scene), options);
  } catch (const InputError& error) {
    throw locate(error, text, name, overrides);
  }
}

// Keeps the events of a slice of a run.
void keep(Handle& handle, std::span<const Collision> events, const Stop& stop) {
  constexpr std::size_t most_events = 1'000'000;  // as objects they take a kilobyte each
  if (events.empty() || !handle.watch.keeps_events(handle.simulation, stop)) return;
  if (handle.log.size() + events.size() > most_events)
    refuse({"too_many_events", "there are over {} events to return. Take shorter steps.", most_events});
  handle.log.insert(handle.log.end(), events.begin(), events.end());
}

class EventLog : public Observer {
 public:
  EventLog(Handle& handle, const Stop& stop) : handle_(handle), stop_(stop) {}
  [[nodiscard]] bool wants_collisions() const override { return true; }
  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> events) override {
    keep(handle_, events, stop_);
  }

 private:
  Handle& handle_;
  Stop stop_;
};

std::optional<std::uint64_t> count_of(const JsonField& json, std::uint64_t passed) {
  if (!json) return std::nullopt;
  if (json.whole() < passed)
    json.refuse({"count_passed", "is {}, but the run has already had {}.", json.whole(), passed});
  return json.whole();
}

std::string run_on(Handle& handle, const JsonField& request) {
  Simulation& simulation = handle.simulation;
  const Totals& totals = simulation.totals();
  RunPlan plan{.until = request["until"].optional_number(),
               .collisions = count_of(request["collisions"], totals.collisions),
               .contacts = count_of(request["contacts"], totals.contacts())};
  if (plan.until && *plan.until >= 0 && *plan.until < simulation.time())
    refuse({"until_passed", "the run is already at time {}, so it cannot stop at {}.", simulation.time(),
            *plan.until});
  if (plan.collisions && is_billiard(simulation))
    plan.contacts =
        std::min(*std::exchange(plan.collisions, std::nullopt), plan.contacts.value_or(unlimited));
  const std::optional<double> until =
      plan.has_count() || plan.until ? plan.until : simulation.given_scene().until;
  const bool has_a_limit = until || plan.has_count();
  EventLog log(handle, {.until = until.value_or(never),
                        .collisions = plan.collisions.value_or(unlimited),
                        .contacts = plan.contacts.value_or(unlimited),
                        .events = has_a_limit ? unlimited : default_events_per_disk * simulation.size()});
  std::vector<Observer*> observers;
  if (request["events"].truth()) observers.push_back(&log);
  const RunResult result = run(simulation, plan, observers);
  if (result.failed()) throw Stuck{result.trouble};
  constexpr std::array endings{"until", "collisions", "default", "no_more_events"};  // in the order of Ending
  return json_text(result.ending == Ending::collisions && result.stopped_by_contacts && request["contacts"]
                       ? "contacts"
                       : endings.at(std::size_t(result.ending)));
}

// On a copy. A collision that has passed is replayed from the scene.
std::string explanation_of(Simulation copy, const JsonField& request) {
  const bool of_any_sort = request["contact"] || is_billiard(copy);
  const auto passed = [&] { return of_any_sort ? copy.totals().contacts() : copy.totals().collisions; };
  const JsonField given = request["contact"] ? request["contact"] : request["collision"];
  const std::uint64_t number = given ? given.whole() : passed() + 1;
  if (number <= passed()) copy = Simulation(copy.scene());
  const FoundCollision found = (of_any_sort ? find_contact : find_collision)(copy, number, {});
  if (found.run.failed()) throw Stuck{found.run.trouble};
  if (!found.collision)
    throw Stuck{
        {"collision_not_reached", "collision {} is not reached: the scene has {}.", number, passed()}};
  const Explanation explanation = explain(*found.collision);
  return JsonObject().add("values", to_json(explanation)).add("text", json_text(to_text(explanation))).str();
}

std::string events_of(const std::vector<Collision>& log) {
  const auto row = [&](std::size_t index) {
    const EventRow it = row_of(log[index]);
    const auto& [before1, before2] = it.spins_before;
    const auto& [after1, after2] = it.spins_after;
    // clang-format off
    return std::array<double, 36>{
        it.time, double(it.with), double(it.first), double(it.second), double(it.wall), double(it.obstacle),
        double(it.reaction), double(it.group), it.offset.x, it.offset.y,
        it.mass1, it.position1.x, it.position1.y, it.before1.x, it.before1.y, it.after1.x, it.after1.y,
        before1.x, before1.y, before1.z, after1.x, after1.y, after1.z,
        it.mass2, it.position2.x, it.position2.y, it.before2.x, it.before2.y, it.after2.x, it.after2.y,
        before2.x, before2.y, before2.z, after2.x, after2.y, after2.z};
  };
  constexpr auto names = columns(
      "time", "type", "first", "second", "wall", "obstacle", "reaction", "group", "px", "py",
      "m1", "x1", "y1", "vx1_before", "vy1_before", "vx1_after", "vy1_after",
      "wx1_before", "wy1_before", "wz1_before", "wx1_after", "wy1_after", "wz1_after",
      "m2", "x2", "y2", "vx2_before", "vy2_before", "vx2_after", "vy2_after",
      "wx2_before", "wy2_before", "wz2_before", "wx2_after", "wy2_after", "wz2_after");
  // clang-format on
  return JsonObject()
      .add("columns", reply.add_table(names, log.size(), row))
      .add("types", json_list(event_names, json_text))
      .add("walls", json_list(wall_names, json_text))
      .str();
}

std::string picture_of(Handle& handle) {
  const Simulation& simulation = handle.simulation;
  if (!handle.guides) handle.guides = guides_for(simulation);
  Palette palette = palette_of(simulation);
  const auto row = [&](std::size_t index) {
    const DiskState disk = simulation.disk(index);
    return std::array{disk.position.x, disk.position.y, disk.radius,
                      packed(palette.color_of(simulation.appearance(index), disk.number))};
  };
  JsonObject json;
  json.add("disks", reply.add_table(columns("x", "y", "radius", "color"), simulation.size(), row));
  add_shapes(simulation, handle.guides->speed, reply, json);
  if (const std::optional<Box> box = simulation.surroundings().box) {
    handle.guides->extent = merged(handle.guides->extent, *box->bounds);
    JsonObject sides = JsonObject().add("min", encode(box->bounds->min)).add("max", encode(box->bounds->max));
    json.add("box", sides.add("periodic", encode(box->periodic)).str());
  }
  const Scene& scene = simulation.given_scene();
  return json.add("extent", encode(handle.guides->extent))
      .add("rate", encode(handle.guides->rate))
      .add("title", encode(scene.title))
      .add("until", encode(scene.until))
      .str();
}

Scene snapshot_of(const Simulation& simulation) {
  Scene scene = simulation.surroundings();
  for (std::size_t index = 0; index < simulation.size(); ++index)
    scene.disks.push_back(simulation.listed_disk(index));
  return scene;
}

std::string kinds_of_disks(const Simulation& simulation) {
  std::vector<std::string> kinds;
  for (std::size_t index = 0; index < simulation.size(); ++index)
    kinds.push_back(simulation.appearance(index).kind);
  return encode(kinds);
}

std::string answer(Handle& handle, const JsonField& request) {
  Simulation& simulation = handle.simulation;
  const std::string verb = request["do"].text();
  if (verb == "run") return run_on(handle, request);
  if (verb == "events") return events_of(handle.log);
  if (verb == "picture") return picture_of(handle);
  if (verb == "explain") return explanation_of(simulation, request);
  if (verb == "fingerprint") return json_text(simulation.fingerprint());
  if (verb == "kinds") return kinds_of_disks(simulation);
  if (verb == "scene") return to_json(simulation.scene());
  if (verb == "snapshot") return to_json(snapshot_of(simulation));
  if (verb != "change") request["do"].refuse({"unknown_request", "names no request."});
  std::vector<Change::Action> actions;
  for (std::size_t index = 0; index < request["changes"].size(); ++index)
    actions.push_back(parse_action(request["changes"].at(index).text()));
  simulation.change_all(actions);
  return "null";
}

template <class Item>
std::vector<Item> items_of_input(std::size_t offset, std::size_t count) {
  std::vector<Item> items(count);
  if (count > 0) std::memcpy(static_cast<void*>(items.data()), input.data() + offset, count * sizeof(Item));
  return items;
}

// One field of each disk, which is so many numbers wide.
template <auto field, std::size_t width = 1>
void read_each(const Simulation& simulation) {
  const std::size_t size = simulation.size();
  reply.numbers.resize(width * size);
  double* const numbers = reply.numbers.data();
  for (std::size_t index = 0; index < size; ++index) {
    const auto value = simulation.disk(index).*field;
    if constexpr (width == 1) {
      numbers[index] = value;
    } else {
      static_assert(sizeof value == width * sizeof(double));
      std::memcpy(numbers + width * index, &value, sizeof value);
    }
  }
}

}  // namespace

// The input is a request, and then the scene. Returns null if it is refused.
CAROM_EXPORT(open_simulation) Handle* open_simulation(std::size_t request_size) {
  spell_option = as_key;
  Handle* handle = nullptr;
  answer_with([&] {
    const JsonValue request = parse_json(std::string_view(input).substr(0, request_size));
    handle = new Handle{open(JsonField(&request, whole_scene), std::string_view(input).substr(request_size))};
  });
  return handle;
}

CAROM_EXPORT(copy_simulation) Handle* copy_simulation(const Handle* handle) {
  Handle* twin = nullptr;
  answer_with([&] { twin = new Handle{handle->simulation, {}, handle->guides}; });
  return twin;
}

CAROM_EXPORT(free_simulation) void free_simulation(Handle* handle) { delete handle; }

CAROM_EXPORT(forget_events) void forget_events(Handle* handle) {
  handle->log = std::vector<Collision>();
  handle->watch = {};
}

CAROM_EXPORT(ask) bool ask(Handle* handle) {
  return answer_with([&] {
    const JsonValue request = parse_json(input);
    reply.text = answer(*handle, JsonField(&request, whole_scene));
  });
}

// Runs towards a time, for about so many events. The reply's numbers say whether it got there.
CAROM_EXPORT(run_slice)
bool run_slice(Handle* handle, double from, double duration, double effort, bool logs) {
  return answer_with([&] {
    check_duration(duration);
    const Stop stop{.until = from + duration, .effort = std::uint64_t(effort)};
    std::vector<Collision> log;
    const Outcome outcome = handle->simulation.run(stop, logs ? &log : nullptr);
    keep(*handle, log, stop);
    if (outcome == Outcome::stuck) throw Stuck{handle->simulation.trouble_message()};
    reply.numbers.assign(outcome == Outcome::paused ? 0 : 1, 0);
  });
}

// The input has `values` vectors, and then the numbers of `disks` disks. If that is negative, they are for
// all.
CAROM_EXPORT(change_many) bool change_many(Handle* handle, bool are_impulses, std::size_t values, int disks) {
  return answer_with([&] {
    std::optional<std::vector<std::uint32_t>> listed;
    if (disks >= 0) listed = items_of_input<std::uint32_t>(values * sizeof(Vec2), disks);
    std::vector<Vec2> vectors = items_of_input<Vec2>(0, values);
    if (are_impulses)
      return handle->simulation.change(Change::ApplyImpulses{std::move(listed), std::move(vectors)});
    handle->simulation.change(Change::SetVelocities{std::move(listed), std::move(vectors)});
  });
}

// clang-format off
CAROM_EXPORT(positions) bool positions(Handle* it) { return answer_with([it] { read_each<&DiskState::position, 2>(it->simulation); }); }
CAROM_EXPORT(velocities) bool velocities(Handle* it) { return answer_with([it] { read_each<&DiskState::velocity, 2>(it->simulation); }); }
CAROM_EXPORT(spins) bool spins(Handle* it) { return answer_with([it] { read_each<&DiskState::spin, 3>(it->simulation); }); }
CAROM_EXPORT(radii) bool radii(Handle* it) { return answer_with([it] { read_each<&DiskState::radius>(it->simulation); }); }
CAROM_EXPORT(masses) bool masses(Handle* it) { return answer_with([it] { read_each<&DiskState::mass>(it->simulation); }); }
CAROM_EXPORT(numbers) bool numbers(Handle* it) { return answer_with([it] { read_each<&DiskState::number>(it->simulation); }); }

CAROM_EXPORT(time) double time_of(const Handle* it) { return it->simulation.time(); }
CAROM_EXPORT(size) std::size_t size_of_scene(const Handle* it) { return it->simulation.size(); }
CAROM_EXPORT(collisions) double collisions_of(const Handle* it) { return double(it->simulation.totals().collisions); }
CAROM_EXPORT(wall_collisions) double wall_collisions_of(const Handle* it) { return double(it->simulation.totals().wall_collisions); }
CAROM_EXPORT(logged) std::size_t logged(const Handle* it) { return it->log.size(); }
// clang-format on

// The kinetic and the potential energy, and the momentum.
CAROM_EXPORT(sums) bool sums(const Handle* handle) {
  return answer_with([&] {
    const Simulation& simulation = handle->simulation;
    const Vec2 momentum = simulation.momentum();
    reply.numbers = {simulation.kinetic_energy(), simulation.potential_energy(), momentum.x, momentum.y};
  });
}

CAROM_EXPORT(collide)
bool collide_pair(double px, double py, double x1, double y1, double x2, double y2, double m1, double m2,
                  double restitution) {
  return answer_with([&] {
    const auto [first, second] = checked_collide({px, py}, {x1, y1}, {x2, y2}, m1, m2, restitution);
    reply.numbers = {first.x, first.y, second.x, second.y};
  });
}

CAROM_EXPORT(examples) bool list_examples() {
  return answer_with([] {
    JsonObject titles;
    for (const Example& example : examples()) titles.add(example.name, json_text(example.title));
    reply.text = titles.str();
  });
}

}  // namespace carom::js
