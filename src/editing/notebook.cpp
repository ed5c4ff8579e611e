#include "editing/notebook.hpp"

#include <fmt/format.h>

#include <numbers>

#include "drawing/colors.hpp"
#include "editing/json.hpp"
#include "measure/reading/reading.hpp"

namespace carom::editing {
namespace {

std::string csv_row(std::string_view kind, const Means& means) {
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

Means present_means(const Timeline& timeline) {
  const Meter& meter = timeline.averages().meter;
  return {meter.start_time(), timeline.simulation().time(), meter.measurements(timeline.simulation())};
}

std::string means_json(const Means& means) {
  JsonObject json;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const std::optional<Estimate>& estimate = means.values.values[index];
    if (!estimate) continue;
    JsonObject one;
    one.add("value", json_number(estimate->value)).add("status", json_text(name_of(estimate->status)));
    if (estimate->error) one.add("error", json_number(*estimate->error));
    json.add(quantity_names[index], one.str());
  }
  return json.add("from", json_number(means.from)).add("to", json_number(means.to)).str();
}

Means read_means(const JsonField& json) {
  Means means{json["from"].number(), json["to"].number(), {}};
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const JsonField one = json[quantity_names[index]];
    if (!one) continue;
    const int status = one["status"].choice({"steady", "too_short", "correlated", "drifting"});
    means.values.values[index] = {one["value"].number(), one["error"].optional_number(),
                                  Estimate::Status(status)};
  }
  return means;
}

std::string readings_json(const Timeline& timeline, const std::vector<Means>& kept) {
  const Simulation& simulation = timeline.simulation();
  const Means now = present_means(timeline);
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
  return json.add("now", means_json(now))
      .add("notes", json_list(timeline.averages().meter.findings(simulation).notes, json_message))
      .add("kept", json_list(kept, means_json))
      .add("history", json_list(timeline.averages().areas_and_pressures(), json_vector))
      .add("ideal", json_number(temperature * static_cast<double>(simulation.size())))
      .str();
}

std::string readings_csv(const Timeline& timeline, const std::vector<Means>& kept) {
  std::string text = "row,from,to";
  for (const std::string_view name : quantity_names) text += fmt::format(",{0},{0}_error", name);
  text += "\n" + csv_row("mean", present_means(timeline));
  for (const Means& means : kept) text += csv_row("kept", means);
  for (const Stretch& stretch : timeline.averages().meter.history()) {
    Means means{stretch.from, stretch.to, {}};
    for (std::size_t index = 0; index < quantity_count; ++index) {
      if (const std::optional<double> value = stretch.values[index])
        means.values.values[index] = {*value, {}};
    }
    text += csv_row("stretch", means);
  }
  return text;
}

}  // namespace carom::editing
