#include "frame.hpp"

#include <algorithm>
#include <cmath>

#include "carom/explain.hpp"
#include "carom/order.hpp"
#include "drawing/colors.hpp"
#include "editing/timeline/present.hpp"
#include "geometry/shapes.hpp"
#include "measure/means/resting.hpp"
#include "simulation/parts.hpp"

namespace carom::web {
namespace {

enum class Shading { own, speed, mass, order, neighbours };

// The colours of speed span this share of the axis of speeds, whose top is only reached by a gas that has
// been heated.
constexpr double color_share = 0.7;

double packed(Rgb color) { return color[0] << 16 | color[1] << 8 | color[2]; }

// Eight numbers a disk, ending with its own colour and the one shown. Returns the ends of the colour scale.
Vec2 write_disks(const Editor& editor, const std::vector<std::uint32_t>& names, Shading shading,
                 Vec2 observer, std::vector<double>& out) {
  const Simulation& simulation = editor.simulation();
  Vec2 scale{0, shading == Shading::speed ? color_share * speed_scale(simulation, editor.guides()) : 1};
  if (shading == Shading::mass) {
    scale = {largest_quantity, smallest_quantity};
    for (std::size_t index = 0; index < simulation.size(); ++index) {
      const double mass = simulation.disk(index).mass;
      if (mass != infinite_mass) scale = {std::min(scale.x, mass), std::max(scale.y, mass)};
    }
    scale.x = std::min(scale.x, scale.y);
  }
  std::vector<std::complex<double>> order;
  if (shading == Shading::order) order = psi6(simulation);
  const std::vector<VoronoiCell> cells =
      shading == Shading::neighbours ? voronoi_cells(simulation) : std::vector<VoronoiCell>();
  Palette palette(simulation.size(), std::bind_front(&Simulation::appearance, &simulation),
                  state_of(simulation).surroundings.kinds);
  // Kinds take their colours in the scene's order, so that removing a disk changes none.
  for (const Appearance& appearance : inventory(simulation).appearances) palette.color_of(appearance, 0);
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    DiskState disk = simulation.disk(index);
    disk.velocity = disk.velocity - observer;
    const Rgb own = palette.color_of(simulation.appearance(index), names[index]);
    double shade = 0.5;
    if (shading == Shading::speed) shade = length(disk.velocity) / scale.y;
    if (shading == Shading::order) shade = std::abs(order[index]);
    if (shading == Shading::mass && disk.mass > scale.y) shade = 1;
    if (shading == Shading::mass && scale.x < scale.y)
      shade = std::log(disk.mass / scale.x) / std::log(scale.y / scale.x);
    Rgb shown = shading == Shading::own ? own : scale_color(shade);
    if (!cells.empty()) shown = defect_color(cells[index].neighbours, cells[index].is_at_border);
    out.insert(out.end(), {disk.position.x, disk.position.y, disk.velocity.x, disk.velocity.y, disk.radius,
                           1.0 * names[index], packed(own), packed(shown)});
  }
  return scale;
}

// Eleven numbers a shape. Returns how many shapes.
std::size_t write_shapes(const Simulation& simulation, double usual_speed, std::vector<double>& out) {
  const std::vector<std::uint32_t> numbers = simulation.obstacle_numbers();
  const std::vector<Shape> shapes =
      shapes_of(simulation.surroundings(),
                {simulation.size(), [&](std::size_t index) { return simulation.disk(index); }, usual_speed});
  for (const auto& [form, from, to, radius, colors, obstacle, wall, bond] : shapes) {
    out.insert(out.end(),
               {static_cast<double>(form), from.x, from.y, to.x, to.y, radius, packed(colors[0]),
                packed(colors[1]), obstacle < 0 ? -1.0 : numbers[obstacle], 1.0 * wall, 1.0 * bond});
  }
  return shapes.size();
}

// The colour for the next disk that is added: one that no disk has yet, while there is such a one.
std::string next_color(const Simulation& simulation) {
  const auto given = inventory(simulation).appearances;
  for (std::size_t number = 0; number < plain_colors; ++number) {
    std::string color = css(distinct_color(number));
    const auto has_it = [&](const Appearance& each) { return each.color == color; };
    if (std::none_of(given.begin(), given.end(), has_it)) return color;
  }
  return css(distinct_color(simulation.size() % plain_colors));
}

// Every disk of a small scene leaves a trail; in a crowd, the first one and the selected one do.
void write_trails(const Editor& editor, const std::vector<std::uint32_t>& names, const JsonField& request,
                  Trails& trails, std::vector<double>& out) {
  constexpr std::size_t crowd = 40;
  const Simulation& simulation = editor.simulation();
  const double selected = request["selected"].optional_number().value_or(-1);
  std::vector<std::uint32_t> numbers;
  std::map<double, double> indices;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    if (simulation.size() > crowd && index > 0 && names[index] != selected) continue;
    numbers.push_back(simulation.disk(index).number);
    indices[numbers.back()] = static_cast<double>(index);
  }
  const double seconds = simulation.size() > crowd ? 20 : simulation.size() > 8 ? 2.5 : 5;
  trails.follow(editor.timeline(), numbers, seconds * editor.guides().rate,
                largest_coordinate(editor.guides().extent.max - editor.guides().extent.min) / 2000);
  // The trails name their disks by number, and the page needs the index.
  const std::size_t begin = out.size();
  trails.write(out);
  for (std::size_t place = begin + 3; place < out.size(); place += 4) out[place] = indices[out[place]];
}

std::string guides_json(const Guides& guides) {
  return JsonObject()
      .add("serial", std::to_string(guides.serial))
      .add("min", json_vector(guides.extent.min))
      .add("max", json_vector(guides.extent.max))
      .add("speed", json_number(guides.speed))
      .add("mass", json_number(guides.mass))
      .add("rate", json_number(guides.rate))
      .str();
}

std::string path_json(const PredictedPath& path) {
  return JsonObject()
      .add("disk", encode(path.disk))
      .add("points", encode(path.points))
      .add("rests", encode(path.rests))
      .str();
}

std::string change_times_json(const Scene& scene) {
  constexpr std::size_t most = 200;
  std::vector<double> times;
  for (std::size_t index = 0; index < scene.changes.size(); index += scene.changes.size() / most + 1) {
    times.push_back(scene.changes[index].time);
  }
  return json_list(times, json_number);
}

void add_clock(const Timeline& timeline, JsonObject& json) {
  const Simulation& simulation = timeline.simulation();
  json.add("time", json_number(simulation.time()))
      .add("moment", moment_json(timeline.moment()))
      .add("destination", moment_json(timeline.destination()))
      .add("isAtQuestion", encode(timeline.is_at_limit()))
      .add("busy", encode(timeline.busy()))
      .add("furthest", json_number(timeline.furthest()))
      .add("collisions", std::to_string(simulation.totals().collisions))
      .add("wallCollisions", std::to_string(simulation.totals().wall_collisions))
      .add("instant", std::to_string(timeline.busy() ? 0 : timeline.instant().size()))
      .add("trouble", timeline.trouble().text.empty() ? "null" : json_message(timeline.trouble()))
      .add("changeTimes", change_times_json(simulation.scene()));
  if (!timeline.instant().empty() && timeline.gap() != never) json.add("gap", json_number(timeline.gap()));
  if (const auto advice = advice_on_resting(simulation)) json.add("whySlow", json_message(*advice));
  if (simulation.scene().until) json.add("until", json_number(*simulation.scene().until));
}

Collision in_centre_of_mass_frame(Collision collision) {
  if (collision.with != Collision::With::disk) return collision;
  const auto [one, two] = weights(collision.first.mass, collision.second.mass);
  const Vec2 observer =
      (collision.first.velocity_before * one + collision.second.velocity_before * two) / (one + two);
  for (Party* party : {&collision.first, &collision.second}) {
    party->velocity_before = party->velocity_before - observer;
    party->velocity_after = party->velocity_after - observer;
  }
  return collision;
}

// The indices of all disks of a small scene, or of the selected disk in a larger one.
std::vector<std::size_t> graphed_disks(const std::vector<std::uint32_t>& names, const JsonField& selected) {
  constexpr std::size_t few = 8;
  constexpr std::size_t most = 2000;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < names.size() && names.size() <= most; ++index) {
    if (names.size() <= few || names[index] == selected.optional_number()) indices.push_back(index);
  }
  return indices;
}

// Explains the chosen contact of the present instant, or else its first collision of two disks.
void add_explanation(const Timeline& timeline, const std::vector<std::uint32_t>& names,
                     const JsonField& request, JsonObject& json) {
  const std::vector<Collision>& instant = timeline.instant();
  const JsonField chosen = request["explained"];
  const auto of_two_disks = [](const Collision& each) { return each.with == Collision::With::disk; };
  const std::size_t first = std::find_if(instant.begin(), instant.end(), of_two_disks) - instant.begin();
  const std::size_t index = (chosen ? chosen.whole() : first) % instant.size();
  Collision collision = instant[index];
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::uint32_t number = timeline.simulation().disk(place).number;
    if (number == instant[index].first.number) collision.first.number = names[place];
    if (number == instant[index].second.number && of_two_disks(collision))
      collision.second.number = names[place];
  }
  const Explanation explanation =
      explain(flag(request["comoving"]) ? in_centre_of_mass_frame(collision) : collision);
  json.add("explained", std::to_string(index)).add("explanation", to_json(explanation));
  json.add("notes", json_list(explanation.notes, json_message));
}

}  // namespace

void write_frame(const Editor& editor, Trails& trails, const std::optional<Collision>& question,
                 const JsonField& request, Reply& reply) {
  const Timeline& timeline = editor.timeline();
  const Simulation& simulation = timeline.simulation();
  const std::vector<std::uint32_t> names = disk_names(timeline);
  const auto shading =
      static_cast<Shading>(request["colorBy"].choice({"own", "speed", "mass", "order", "neighbours"}));
  const Vec2 observer = flag(request["comoving"]) ? velocity_of_centre(simulation) : Vec2{};
  const Vec2 scale = write_disks(editor, names, shading, observer, reply.numbers);
  const std::size_t shapes = write_shapes(simulation, editor.guides().speed, reply.numbers);
  const bool can_trail = simulation.size() <= most_disks_with_trails;
  if (can_trail && request["trails"].truth()) write_trails(editor, names, request, trails, reply.numbers);

  JsonObject json;
  add_clock(timeline, json);
  json.add("title", json_text(simulation.scene().title))
      .add("description", json_text(simulation.scene().description))
      .add("revision", std::to_string(editor.revision()))
      .add("isEdited", encode(editor.is_edited()))
      .add("observer", json_vector(observer))
      .add("canUndo", encode(editor.can_undo()))
      .add("canRedo", encode(editor.can_redo()))
      .add("canTrail", encode(can_trail))
      .add("guides", guides_json(editor.guides()))
      .add("size", std::to_string(simulation.size()))
      .add("shapeCount", std::to_string(shapes))
      .add("nextColor", json_text(next_color(simulation)))
      .add("scaleColors", json_list(std::array{0.0, 0.25, 0.5, 0.75, 1.0},
                                    [](double share) { return json_text(css(scale_color(share))); }))
      .add("defectColors",
           json_list(std::array{5U, 6U, 7U},
                     [](std::uint32_t count) { return json_text(css(defect_color(count, false))); }))
      .add("colorScale", json_vector(scale))
      .add("world", world_json(simulation))
      .add("sums", sums_json(simulation));
  if (request["still"].truth() && !timeline.busy())
    json.add("fingerprint", json_text(simulation.fingerprint()));
  if (const JsonField rows = request["rows"]) {
    json.add("rows", rows_json(simulation, names, rows.at(0).whole(), rows.at(1).whole()));
  }
  if (const JsonField most = request["momenta"]; most && simulation.size() <= most.whole()) {
    json.add("momenta", momenta_json(simulation, observer));
  }
  if (const JsonField aim = request["aim"]; aim && !timeline.busy())
    json.add("prediction", json_list(predict_paths(editor, read_shot(aim)), path_json));
  if (has_come_to_rest(simulation)) json.add("isAtRest", "true");
  if (flag(request["rules"])) json.add("rules", rules_json(simulation));
  if (request["measure"].truth()) {
    json.add("histogram", histogram_json(simulation, speed_scale(simulation, editor.guides())))
        .add("readings", readings_json(editor));
    const std::vector<std::size_t> graphed = graphed_disks(names, request["selected"]);
    if (request["graph"] && !graphed.empty())
      json.add("graphs", graphs_json(editor, graphed, request["graph"]));
  }
  if (question) json.add("question", to_json(explain(*question)));
  if (!timeline.busy() && !timeline.instant().empty()) add_explanation(timeline, names, request, json);
  reply.text = json.str();
}

}  // namespace carom::web
