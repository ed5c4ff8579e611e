// The long parts of a frame, which go as tables of numbers. A colour is 0xRRGGBB.
#include <algorithm>
#include <cmath>

#include "carom/order.hpp"
#include "drawing/colors.hpp"
#include "frame.hpp"
#include "geometry/shapes.hpp"

namespace carom::web {
namespace {

enum class Shading { own, speed, mass, order, neighbours };

// The colours of speed span this share of the axis of speeds, whose top is only reached by a gas that has
// been heated.
constexpr double color_share = 0.7;

// The values at the two ends of the scale of colours.
Vec2 color_scale(const Editor& editor, Shading shading) {
  const Simulation& simulation = editor.simulation();
  if (shading == Shading::speed) return {0, color_share * speed_scale(simulation, editor.guides())};
  if (shading != Shading::mass) return {0, 1};
  Vec2 scale{largest_quantity, smallest_quantity};
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const double mass = simulation.disk(index).mass;
    if (mass != infinite_mass) scale = {std::min(scale.x, mass), std::max(scale.y, mass)};
  }
  return {std::min(scale.x, scale.y), scale.y};
}

std::string add_disks(const Simulation& simulation, const std::vector<std::uint32_t>& names, Shading shading,
                      Vec2 scale, Vec2 observer, Reply& reply) {
  std::vector<std::complex<double>> order;
  if (shading == Shading::order) order = psi6(simulation);
  const std::vector<VoronoiCell> cells =
      shading == Shading::neighbours ? voronoi_cells(simulation) : std::vector<VoronoiCell>();
  Palette palette = palette_of(simulation);
  const auto row = [&](std::size_t index) {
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
    return std::array{disk.position.x, disk.position.y,    disk.velocity.x, disk.velocity.y,
                      disk.radius,     1.0 * names[index], packed(own),     packed(shown)};
  };
  return reply.add_table(columns("x", "y", "vx", "vy", "radius", "name", "own", "color"), simulation.size(),
                         row);
}

// Every disk of a small scene leaves a trail; in a crowd, the first one and the selected one do. Returns the
// index of each by its number.
std::map<std::uint32_t, std::size_t> follow_trails(const Editor& editor,
                                                   const std::vector<std::uint32_t>& names,
                                                   const JsonField& request, Trails& trails) {
  constexpr std::size_t crowd = 40;
  const Simulation& simulation = editor.simulation();
  const double selected = request["selected"].optional_number().value_or(-1);
  std::vector<std::uint32_t> numbers;
  std::map<std::uint32_t, std::size_t> indices;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    if (simulation.size() > crowd && index > 0 && names[index] != selected) continue;
    numbers.push_back(simulation.disk(index).number);
    indices[numbers.back()] = index;
  }
  const double seconds = simulation.size() > crowd ? 20 : simulation.size() > 8 ? 2.5 : 5;
  trails.follow(editor.timeline(), numbers, seconds * editor.guides().rate,
                largest_coordinate(editor.guides().extent.max - editor.guides().extent.min) / 2000);
  return indices;
}

// Path after path. `disk` is an index.
std::string add_trails(const Trails& trails, const std::map<std::uint32_t, std::size_t>& indices,
                       Reply& reply) {
  std::vector<std::array<double, 4>> rows;
  for (const auto& [number, index] : indices) {
    for (const Trails::Point& point : trails.paths().at(number))
      rows.push_back({point.position.x, point.position.y, trails.age_of(point), double(index)});
  }
  return reply.add_table(columns("x", "y", "age", "disk"), rows.size(),
                         [&](std::size_t row) { return rows[row]; });
}

}  // namespace

void add_tables(const Editor& editor, const std::vector<std::uint32_t>& names, Vec2 observer, Trails& trails,
                const JsonField& request, Reply& reply, JsonObject& json) {
  const Simulation& simulation = editor.simulation();
  const auto shading = Shading(request["colorBy"].choice({"own", "speed", "mass", "order", "neighbours"}));
  const Vec2 scale = color_scale(editor, shading);
  const bool can_trail = simulation.size() <= most_disks_with_trails;
  std::map<std::uint32_t, std::size_t> trailing;
  if (can_trail && request["trails"].truth()) trailing = follow_trails(editor, names, request, trails);
  json.add("disks", add_disks(simulation, names, shading, scale, observer, reply));
  add_shapes(simulation, editor.guides().speed, reply, json);
  json.add("trails", add_trails(trails, trailing, reply))
      .add("canTrail", encode(can_trail))
      .add("scaleColors", json_list(std::array{0.0, 0.25, 0.5, 0.75, 1.0},
                                    [](double share) { return json_text(css(scale_color(share))); }))
      .add("defectColors",
           json_list(std::array{5U, 6U, 7U},
                     [](std::uint32_t count) { return json_text(css(defect_color(count, false))); }))
      .add("colorScale", json_vector(scale));
}

}  // namespace carom::web
