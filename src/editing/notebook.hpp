// The measurements on show, and those that the user has kept for a graph of pressure against volume.
#pragma once

#include <string>
#include <vector>

#include "editing/timeline.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

struct Means {
  double from = 0;
  double to = 0;
  Measurements values;
};

Means present_means(const Timeline& timeline);
std::string means_json(const Means& means);
Means read_means(const JsonField& json);

std::string readings_json(const Timeline& timeline, const std::vector<Means>& kept);
// A row for the present means, for each kept point, and for each stretch of the present average.
std::string readings_csv(const Timeline& timeline, const std::vector<Means>& kept);

}  // namespace carom::editing
