// Video trackers, such as Tracker, give a point's polar coordinates too: r is its distance from the origin,
// and ω the rate at which it goes around that. Other tables use these names for the radius and the spin, so
// the numbers decide.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/tolerances.hpp"
#include "formats/table/table_columns.hpp"
#include "formats/table/table_numbers.hpp"

namespace carom {
namespace {

constexpr std::size_t most_rows_sampled = 200;

struct TrackPoint {
  Vec2 position;
  std::optional<double> time, r, omega;
  std::optional<Vec2> velocity;
};

std::optional<std::size_t> place_named(const TableColumns& puck, std::string_view name) {
  for (std::size_t place = 0; place < puck.size(); ++place) {
    if (puck[place].name == name) return place;
  }
  return std::nullopt;
}

std::vector<TrackPoint> sample_track(const TableHeader& header, const TableColumns& puck) {
  std::vector<TrackPoint> track;
  TableRow row;
  const auto number = [&](std::optional<std::size_t> place) {
    const std::string_view cell = trimmed(row.cell(place));
    return cell_number(cell, decimal_mark_of(cell).value_or(cell.find(',') == cell.npos ? '.' : ','));
  };
  const auto vector = [&](Role along_x, Role along_y) {
    const std::optional<double> x = number(puck.find(along_x));
    const std::optional<double> y = number(puck.find(along_y));
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
  };
  const std::optional<std::size_t> r = place_named(puck, "r");
  const std::optional<std::size_t> time =
      puck.find(Role::time) ? puck.find(Role::time) : puck.find(Role::frame);
  for (Lines lines = header.body; track.size() < most_rows_sampled && lines.next_filled();) {
    if (!row.split(lines.text(), header.separator)) continue;
    if (const std::optional<Vec2> position = vector(Role::x, Role::y))
      track.push_back(
          {*position, number(time), number(r), number(puck.find(Role::spin)), vector(Role::vx, Role::vy)});
  }
  return track;
}

// Whether the rows are one point at successive times, and not several disks.
bool is_one_track(const std::vector<TrackPoint>& track) {
  const auto is_no_later = [](const TrackPoint& one, const TrackPoint& next) {
    return next.time && one.time >= next.time;
  };
  return !track.empty() && track[0].time &&
         std::adjacent_find(track.begin(), track.end(), is_no_later) == track.end();
}

// Two disks that touch at the origin have such radii too, but no third one can.
bool r_is_the_distance(const std::vector<TrackPoint>& track) {
  const auto agreeing = std::size_t(std::count_if(track.begin(), track.end(), [](const TrackPoint& point) {
    return point.r && std::abs(*point.r - length(point.position)) <= tolerance::tracked_distance * *point.r;
  }));
  return is_one_track(track) ? 2 * agreeing > track.size()
                             : agreeing >= 3 && 5 * agreeing >= 4 * track.size();
}

// The angle about the origin grows at r × v / r², which trackers give in radians or in degrees. Absent if no
// row can tell.
std::optional<bool> omega_is_about_the_origin(const std::vector<TrackPoint>& track) {
  std::size_t telling = 0;
  std::size_t agreeing = 0;
  for (std::size_t i = 0; i < track.size(); ++i) {
    const TrackPoint& point = track[i];
    const TrackPoint& before = track[i == 0 ? 0 : i - 1];
    const TrackPoint& after = track[std::min(i + 1, track.size() - 1)];
    const double span = after.time.value_or(0) - before.time.value_or(0);
    if (point.omega.value_or(0) == 0 || point.position == Vec2{} || !(point.velocity || span > 0)) continue;
    const Vec2 velocity = point.velocity ? *point.velocity : (after.position - before.position) / span;
    const double rate = cross(point.position, velocity) / dot(point.position, point.position);
    const double slack = tolerance::tracked_rate * std::abs(rate) +
                         tolerance::tracked_distance * length(velocity) / length(point.position);
    const double omega = point.omega.value_or(0);
    ++telling;
    if (std::min(std::abs(omega - rate), std::abs(omega * std::numbers::pi / 180 - rate)) <= slack)
      ++agreeing;
  }
  return telling > 0 ? std::optional(2 * agreeing > telling) : std::nullopt;
}

}  // namespace

void disown_polar_columns(const Input& input, std::size_t line, TableHeader& header) {
  for (TableColumns& puck : header.pucks) {
    const std::optional<std::size_t> r = place_named(puck, "r");
    const std::optional<std::size_t> omega = puck.find(Role::spin);
    if (!r && !omega) continue;
    const std::vector<TrackPoint> track = sample_track(header, puck);
    const bool is_polar = place_named(puck, "θr") || (r && r_is_the_distance(track));
    const auto disown = [&](std::size_t place) {
      input.note(line,
                 {"polar_column", "{} is about the origin, not a disk's radius or spin, and is not used.",
                  excerpt(puck[place].label)});
      puck.disown(place);
    };
    if (r && is_polar) disown(*r);
    if (!omega || puck[*omega].name.starts_with("spin") || puck.find(Role::spin_x)) continue;
    // Tracker writes the Greek letter, and knows no sizes.
    const bool is_greek = puck[*omega].name == "ω";
    const bool looks_tracked = is_greek && !puck.find(Role::radius) && !puck.find(Role::diameter);
    if ((is_greek && is_polar) ||
        ((is_polar || is_one_track(track)) && omega_is_about_the_origin(track).value_or(looks_tracked)))
      disown(*omega);
  }
}

}  // namespace carom
