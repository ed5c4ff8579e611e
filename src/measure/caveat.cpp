#include "carom/meter.hpp"
#include "measure/wording.hpp"

namespace carom {
namespace {

// "the pressure and the collision rate": those of the five main quantities that have this status.
std::string listed(const Measurements& measurements, Estimate::Status status) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < main_quantity_count; ++index) {
    const std::optional<Estimate>& estimate = measurements.values[index];
    if (estimate && estimate->status == status) names.emplace_back(quantity_names[index]);
  }
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    list += (index == 0 ? "the " : index + 1 < names.size() ? ", " : " and ") + names[index];
  }
  return spaced(list);
}

}  // namespace

std::string_view name_of(Estimate::Status status) {
  constexpr std::array<std::string_view, 4> names{"steady", "too_short", "correlated", "drifting"};
  return names[std::size_t(status)];
}

std::string caveat(const Measurements& measurements) {
  std::string text;
  const auto say = [&](Estimate::Status status, const char* before, const char* after) {
    const std::string names = listed(measurements, status);
    if (!names.empty()) text += (text.empty() ? "" : " ") + (before + names + after);
  };
  say(Estimate::Status::too_short, "The run is too short to give an error for ", ".");
  say(Estimate::Status::correlated, "The run is too short for the slow swings in ",
      ", so the errors are rough.");
  say(Estimate::Status::drifting, "Still drifting: ", ". For a steady state, warm up for longer.");
  return text;
}

}  // namespace carom
