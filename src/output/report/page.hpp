// The parts of a report's page. Each function takes plain text and gives HTML, unless it says otherwise.
#pragma once

#include <string>
#include <vector>

#include "carom/run.hpp"
#include "carom/sampling.hpp"
#include "carom/scene.hpp"
#include "carom/table.hpp"
#include "measure/plots/plot.hpp"

namespace carom::report {

// `body` is HTML.
std::string page(const Scene& scene, const std::string& body);

std::string heading(const std::string& text);
// These give nothing for an empty text.
std::string paragraph(const std::string& text);
std::string warning(const std::string& text);
// The first row is the header.
std::string table(const std::vector<std::vector<std::string>>& rows);
// Empty if no measured point can be drawn.
std::string to_svg(const Plot& plot);
// A table whose rows are the cells of a square grid, as SVG. The rows go along x first, and begin with x and
// y. A cell without a value stays blank.
std::string map_of(const Table& table, std::string_view column, std::string_view title);
// A section of pictures, which are SVG. It is left out if there are none.
std::string figures(const std::string& title, const std::string& pictures);
// Those of a command that warm up by time or contacts, and that sample. Each has a space in front.
std::string further_options(const RunPlan& plan, const Sampling& sampling);
// The version, the command, and the scene to save as scene.json.
std::string recipe(const Scene& scene, const std::string& command);

}  // namespace carom::report
