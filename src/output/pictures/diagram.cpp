// The diagram of an explained collision: two panels, before and after.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "carom/picture.hpp"
#include "geometry/shapes.hpp"
#include "output/pictures/svg_canvas.hpp"

namespace carom {
namespace {

constexpr double panel_width = 480;
constexpr double heading_height = 48;
constexpr double figure_height = 380;  // at most
constexpr double padding = 44;         // for the labels
constexpr double line_height = 22;

struct Arrow {
  Vec2 from;
  Vec2 to;
  std::string name;
  Rgb color;
  bool dashed = false;
};

// In units of the contact distance, with disk 1 at the origin.
struct Figure {
  std::vector<Circle> disks;
  Vec2 along;
  std::array<std::vector<Arrow>, 2> panels;
};

Figure figure_of(const Explanation& explanation, const Inks& inks) {
  const Collision& collision = explanation.collision;
  const bool pair = collision.with == Collision::With::disk;
  const double share =
      pair ? collision.first.radius / (collision.first.radius + collision.second.radius) : 0.5;
  Figure figure{{{{}, share}}, explanation.p / length(explanation.p), {}};
  if (pair) figure.disks.push_back({figure.along, 1 - share});

  double fastest = 0;
  for (std::size_t i = 0; i < figure.disks.size(); ++i) {
    const Explanation::Body& body = explanation.bodies[i];
    fastest = std::max({fastest, length(body.before.velocity), length(body.after.velocity)});
  }
  const double scale = fastest == 0 ? 0 : (explanation.on_a_line ? 0.7 : 1.3) / fastest;
  const auto add = [&](int panel, Vec2 from, Vec2 velocity, const std::string& name, Rgb color, bool dashed) {
    if (length(velocity) <= 0.02 * fastest) return;  // it would be all head
    figure.panels[panel].push_back({from, from + velocity * scale, name, color, dashed});
  };
  figure.panels[0].push_back({{}, figure.along, "P", inks.ink});
  for (std::size_t i = 0; i < figure.disks.size(); ++i) {
    const Explanation::Moment& before = explanation.bodies[i].before;
    const Vec2 after = explanation.bodies[i].after.velocity;
    const std::string name = fmt::format("V{}", i + 1);
    // On a line the arrows would lie on one another, so each has a lane beside its disk.
    const auto start = [&](int lane) {
      const Vec2 aside =
          Vec2{-explanation.line.direction.y, explanation.line.direction.x} * (i == 0 ? 1 : -1);
      const double distance = std::max(share, 1 - share) + 0.2 * (i == 0 ? 3 - lane : 1 + lane);
      return figure.disks[i].center + aside * (explanation.on_a_line ? distance : 0);
    };
    if (std::min(length(before.along_part), length(before.across_part)) > 0.02 * fastest) {
      add(0, start(0) + before.across_part * scale, before.along_part, "along P", inks.faint, true);
      add(0, start(0), before.across_part, "across P", inks.faint, true);
    }
    add(0, start(0), before.velocity, name, inks.before, false);
    add(1, start(0), before.velocity, name, inks.before, true);
    add(1, start(1) + before.velocity * scale, after - before.velocity, "Δ" + name, inks.change, false);
    add(1, start(2), after, name + "′", inks.after, false);
  }
  return figure;
}

// Finds each label the place near its subject that is furthest from what is already drawn.
class Labels {
 public:
  explicit Labels(SvgCanvas& canvas) : canvas_(canvas) {}

  void avoid(Vec2 from, Vec2 to) { taken_.emplace_back(Segment{from, to + Vec2{1e-3, 0}}); }

  void put(const std::string& words, const std::vector<Vec2>& places, Rgb color) {
    const Vec2 half{half_width(words), 0};
    const auto room = [&](Vec2 place) {
      double least = 11;  // more is no better, so the earlier place wins
      for (const Segment& line : taken_) {
        for (const Vec2 part : {place - half, place, place + half})
          least = std::min(least, clearance(part, line));
      }
      return least;
    };
    const Vec2 best =
        *std::max_element(places.begin(), places.end(), [&](Vec2 a, Vec2 b) { return room(a) < room(b); });
    canvas_.text(best, words, 15, color);
    for (const double edge : {-6, 6}) avoid(best - half + Vec2{0, edge}, best + half + Vec2{0, edge});
  }

  void put_beside(const Arrow& arrow) {
    const Vec2 way = (arrow.to - arrow.from) / length(arrow.to - arrow.from);
    const auto off = [&](Vec2 side) { return side * (13 + std::abs(side.x) * half_width(arrow.name)); };
    std::vector<Vec2> places;
    for (const double share : {0.6, 0.8, 0.4, 1.0, 0.2}) {
      const Vec2 foot = arrow.from + (arrow.to - arrow.from) * share;
      places.insert(places.end(), {foot + off({way.y, -way.x}), foot + off({-way.y, way.x})});
    }
    places.push_back(arrow.to + off(way));
    put(arrow.name, places, arrow.color);
  }

 private:
  static double half_width(const std::string& words) { return std::min(3.0 * double(words.size()), 26.0); }

  SvgCanvas& canvas_;
  std::vector<Segment> taken_;
};

template <class Place>
void draw_panel(SvgCanvas& canvas, const Figure& figure, int panel, Place place, double scale,
                const Inks& inks) {
  Labels labels(canvas);
  for (std::size_t i = 0; i < figure.disks.size(); ++i) {
    const double radius = std::max(figure.disks[i].radius * scale, 3.0);
    canvas.disk(place(figure.disks[i].center), radius, mixed(inks.background, distinct_color(i), 0.16));
    canvas.ring(place(figure.disks[i].center), radius, 1.2, distinct_color(i));
  }
  if (figure.disks.size() == 1) {  // the surface
    const Vec2 aside{-figure.along.y, figure.along.x};
    canvas.line(place(figure.along / 2 - aside), place(figure.along / 2 + aside), 3, inks.wall);
  }
  std::vector<Arrow> arrows = figure.panels[panel];
  for (Arrow& arrow : arrows) {
    arrow.from = place(arrow.from);
    arrow.to = place(arrow.to);
    const Vec2 way = arrow.to - arrow.from;
    const Vec2 neck = arrow.dashed ? arrow.to - way * std::min(16 / length(way), 1.0) : arrow.from;
    if (arrow.dashed) canvas.dashes(arrow.from, neck, 1.4, arrow.color);
    canvas.arrow(neck, arrow.to, arrow.dashed ? 1.4 : 2.2, arrow.color);
    labels.avoid(arrow.from, arrow.to);
  }
  for (const Arrow& arrow : arrows) labels.put_beside(arrow);
  for (std::size_t i = 0; i < figure.disks.size(); ++i) {
    const double radius = figure.disks[i].radius * scale;
    const double away = std::atan2(-figure.along.y, figure.along.x) + (i == 0 ? std::numbers::pi : 0);
    std::vector<Vec2> places;
    for (const double turn : {0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4}) {
      const Vec2 way{std::cos(away + turn), std::sin(away + turn)};
      places.push_back(place(figure.disks[i].center) + way * (radius > 30 ? 0.55 * radius : radius + 14));
    }
    labels.put(std::to_string(i + 1), places, inks.ink);
  }
}

std::vector<std::string> caption_of(const Explanation& explanation, std::size_t disks, int panel) {
  const auto pair = [](Vec2 v) { return fmt::format("({:.4g}, {:.4g})", v.x + 0.0, v.y + 0.0); };
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < disks; ++i) {
    const Explanation::Body& body = explanation.bodies[i];
    lines.push_back(
        panel == 0
            ? fmt::format("m{0} = {1:.6g},\u2003V{0} = {2}", i + 1, body.mass, pair(body.before.velocity))
            : fmt::format("ΔV{0} = {1},\u2003V{0}′ = {2}", i + 1, pair(body.change + body.change_by_rule),
                          pair(body.after.velocity)));
  }
  if (panel == 0) lines.push_back("P = " + pair(explanation.p));
  return lines;
}

}  // namespace

std::string to_svg(const Explanation& explanation, bool dark) {
  const Inks& inks = inks_of(dark);
  const Figure figure = figure_of(explanation, inks);
  Bounds bounds = figure.disks.size() == 1 ? square_around(figure.along / 2, 1) : empty_bounds;
  for (const Circle& disk : figure.disks) bounds = merged(bounds, square_around(disk.center, disk.radius));
  for (const std::vector<Arrow>& arrows : figure.panels) {
    for (const Arrow& arrow : arrows)
      bounds = merged(merged(bounds, {arrow.from, arrow.from}), {arrow.to, arrow.to});
  }
  const Vec2 sides = bounds.max - bounds.min;
  const double scale = std::min((panel_width - 2 * padding) / sides.x, (figure_height - padding) / sides.y);
  const double bottom = heading_height + sides.y * scale + padding;

  const Collision& collision = explanation.collision;
  const std::string title = fmt::format("Disk {} meets {}{} at time {:.10g}", collision.first.number,
                                        collision.with == Collision::With::disk ? "disk " : "",
                                        second_name(collision), collision.time);
  std::ostringstream out;
  SvgCanvas canvas(out, 2 * panel_width, std::uint32_t(bottom + 4 * line_height), inks.background, title);
  for (int panel = 0; panel < 2; ++panel) {
    const double middle = (panel + 0.5) * panel_width;
    const auto place = [&](Vec2 point) {
      return Vec2{middle + (point.x - bounds.min.x - sides.x / 2) * scale,
                  heading_height + padding / 2 + (bounds.max.y - point.y) * scale};
    };
    canvas.text({middle, heading_height / 2}, panel == 0 ? "Before" : "After", 18, inks.ink);
    draw_panel(canvas, figure, panel, place, scale, inks);
    double y = bottom;
    for (const std::string& line : caption_of(explanation, figure.disks.size(), panel)) {
      canvas.text({middle, y += line_height}, line, 14, inks.ink);
    }
  }
  canvas.finish();
  return out.str();
}

}  // namespace carom
