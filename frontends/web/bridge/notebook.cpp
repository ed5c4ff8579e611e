#include "notebook.hpp"

#include <fmt/core.h>

#include "reply.hpp"

namespace carom::web {
namespace {

using Means = Notebook::Means;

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

std::string csv_row(std::string_view kind, const Means& means) {
  std::string row = fmt::format("{},{},{}", kind, means.from, means.to);
  for (const std::optional<Estimate>& estimate : means.values.values) {
    row += estimate ? fmt::format(",{},", estimate->value) : ",,";
    if (estimate && estimate->error) row += fmt::format("{}", *estimate->error);
  }
  return row + "\n";
}

}  // namespace

void Notebook::keep(const Timeline& timeline) { kept_.push_back(present_means(timeline)); }

std::string Notebook::json(const Timeline& timeline) const {
  const Means now = present_means(timeline);
  std::vector<Vec2> history;
  for (const Stretch& stretch : timeline.averages().meter.history()) {
    if (stretch[Quantity::area] && stretch[Quantity::pressure]) {
      history.push_back({*stretch[Quantity::area], *stretch[Quantity::pressure]});
    }
  }
  const double temperature = now.values[Quantity::temperature].value_or(Estimate{}).value;
  return JsonObject()
      .add("now", means_json(now))
      .add("kept", json_list(kept_, means_json))
      .add("history", json_list(history, json_vector))
      .add("ideal", json_number(temperature * static_cast<double>(timeline.simulation().size())))
      .str();
}

std::string Notebook::csv(const Timeline& timeline) const {
  std::string text = "row,from,to";
  for (const std::string_view name : quantity_names) text += fmt::format(",{0},{0}_error", name);
  text += "\n" + csv_row("mean", present_means(timeline));
  for (const Means& means : kept_) text += csv_row("kept", means);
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

}  // namespace carom::web
