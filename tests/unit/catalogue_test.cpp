#include "measure/sampled/catalogue.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/json_value.hpp"

namespace carom {
namespace {

TEST(Catalogue, EveryMeasurementHasAPlotAndEveryPlotNamesItsColumns) {
  for (const Descriptor& measurement : measurement_catalogue()) {
    const auto has = [&](const std::string& column) {
      return std::count(measurement.columns.begin(), measurement.columns.end(), column) == 1;
    };
    EXPECT_FALSE(measurement.plots.empty()) << measurement.name;
    for (const PlotDescriptor& plot : measurement.plots)
      EXPECT_TRUE(has(plot.x) && has(plot.y) && (plot.axis.empty() || has("axis")))
          << measurement.name << ": " << plot.title;
  }
}

// The columns are those of docs/measurements.md.
TEST(Catalogue, ItsPlainDataTellsWhichColumnIsWhoseError) {
  const JsonValue json = parse_json(measurement_catalogue_json());
  EXPECT_EQ(json.find("gr")->find("errors")->find("g")->text, "error");
  EXPECT_EQ(json.find("gr")->find("errors")->items.size(), 1U);
  EXPECT_EQ(json.find("profiles")->find("errors")->find("flow_x")->text, "flow_x_error");
  EXPECT_TRUE(json.find("series")->find("errors")->items.empty());
  EXPECT_EQ(json.find("msd")->find("plots")->items.at(0).find("scale")->text, "logarithmic");
}

}  // namespace
}  // namespace carom
