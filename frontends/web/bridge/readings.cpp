// The measurements on show, and the points that the user has kept.
#include <fmt/format.h>

#include <numbers>

#include "drawing/colors.hpp"
#include "frame.hpp"
#include "measure/reading/reading.hpp"

namespace carom::web {
namespace {

std::string csv_row(std::string_view kind, const MeasuredPoint& means) {
  std::string row = fmt::format("{},{},{}", kind, means.from, means.to);
  for (const std::optional<Estimate>& estimate : means.values.values) {
    row += estimate ? fmt::format(",{},", estimate->value) : ",,";
    if (estimate && estimate->error) row += fmt::format("{}", *estimate->error);
  }
  return row + "\n";
}

// Each kind's count: its mean over each stretch so far, and then the present one.
std::string counts_json(const Timeline& timeline, const Reading& now) {
  const std::vector<Appearance> kinds = timeline.simulation().surroundings().kinds;
  const std::vector<Stretch> history = timeline.averages().meter.history();
  Palette palette(0, {}, kinds);
  return json_list(kinds, [&](const Appearance& kind) {
    const auto index = std::size_t(&kind - kinds.data());
    std::vector<Vec2> points;
    for (const Stretch& stretch : history) {
      if (index < stretch.disks_by_kind.size())
        points.push_back({(stretch.from + stretch.to) / 2, stretch.disks_by_kind[index]});
    }
    points.push_back({now.time, now.kinds[index].disks});
    return JsonObject()
        .add("name", json_text(kind.kind))
        .add("color", json_text(css(palette.color_of_kind(kind.kind))))
        .add("points", json_list(points, json_vector))
        .str();
  });
}

}  // namespace

std::string readings_json(const Editor& editor) {
  const Timeline& timeline = editor.timeline();
  const Simulation& simulation = timeline.simulation();
  const MeasuredPoint now = editor.present_point();
  const double temperature = now.values[Quantity::temperature].value_or(Estimate{}).value;
  JsonObject json;
  const Reading reading = take_reading(simulation);
  if (const std::optional<double> present = temperature_of(reading))
    json.add("temperature", json_number(*present));
  if (reading.room.area > 0 && !has_infinite_masses(reading))
    json.add("packing", json_number(std::numbers::pi * reading.sums.squared_radius / reading.room.area));
  if (const Ledger ledger = simulation.ledger(); ledger.work != 0)
    json.add("work", json_number(ledger.work)).add("heat", json_number(ledger.heat));
  if (!reading.kinds.empty()) json.add("counts", counts_json(timeline, reading));
  return json.add("now", point_json(now))
      .add("notes", json_list(timeline.averages().meter.findings(simulation).notes, json_message))
      .add("kept", json_list(editor.points(), point_json))
      .add("history", json_list(timeline.averages().areas_and_pressures(), json_vector))
      .add("ideal", json_number(temperature * static_cast<double>(simulation.size())))
      .str();
}

std::string readings_csv(const Editor& editor) {
  const Timeline& timeline = editor.timeline();
  std::string text = "row,from,to";
  for (const std::string_view name : quantity_names) text += fmt::format(",{0},{0}_error", name);
  text += "\n" + csv_row("mean", editor.present_point());
  for (const MeasuredPoint& means : editor.points()) text += csv_row("kept", means);
  for (const Stretch& stretch : timeline.averages().meter.history()) {
    MeasuredPoint means{stretch.from, stretch.to, {}};
    for (std::size_t index = 0; index < quantity_count; ++index) {
      if (const std::optional<double> value = stretch.values[index])
        means.values.values[index] = {*value, {}};
    }
    text += csv_row("stretch", means);
  }
  return text;
}

}  // namespace carom::web
