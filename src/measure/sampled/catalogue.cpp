#include "measure/sampled/catalogue.hpp"

#include <fmt/ranges.h>

#include "base/json_value.hpp"
#include "scene/json/to_json.hpp"

namespace carom {
namespace {

Descriptor with_name(Descriptor descriptor, const char* name) {
  descriptor.name = name;
  return descriptor;
}

std::string plot_json(const PlotDescriptor& plot) {
  constexpr std::array marks{"lines", "points", "specks", "cells", "phases"};
  constexpr std::array scales{"linear", "logarithmic", "y_logarithmic_if_steep"};
  return JsonObject()
      .add("title", json_text(plot.title))
      .add("x", json_text(plot.x))
      .add("y", json_text(plot.y))
      .add("x_label", json_text(plot.x_label))
      .add("y_label", json_text(plot.y_label))
      .add("axis", json_text(plot.axis))
      .add("marks", json_text(marks.at(std::size_t(plot.marks))))
      .add("scale", json_text(scales.at(std::size_t(plot.scale))))
      .str();
}

std::string measurement_json(const Descriptor& measurement) {
  JsonObject errors;
  for (const std::string& column : measurement.columns) {
    if (const std::string error = measurement.error_of(column); !error.empty())
      errors.add(column, json_text(error));
  }
  std::vector<std::string> plots(measurement.plots.size());
  std::transform(measurement.plots.begin(), measurement.plots.end(), plots.begin(), plot_json);
  return JsonObject()
      .add("columns", carom::encode(measurement.columns))
      .add("errors", errors.str())
      .add("among_all", carom::encode(measurement.is_among_all))
      .add("plots", fmt::format("[{}]", fmt::join(plots, ", ")))
      .str();
}

}  // namespace

const std::vector<Descriptor>& measurement_catalogue() {
#define CAROM_DESCRIBE(name) with_name(describe::name(), #name),
  static const std::vector<Descriptor> all{CAROM_FOR_EACH_MEASUREMENT(CAROM_DESCRIBE)};
#undef CAROM_DESCRIBE
  return all;
}

const Descriptor* find_measurement(std::string_view name) {
  for (const Descriptor& measurement : measurement_catalogue()) {
    if (measurement.name == name) return &measurement;
  }
  return nullptr;
}

std::string measurement_catalogue_json() {
  JsonObject json;
  for (const Descriptor& measurement : measurement_catalogue())
    json.add(measurement.name, measurement_json(measurement));
  return json.str();
}

}  // namespace carom
