#include "dynamics/world/surface_laws.hpp"

namespace carom {

SurfaceLaws::SurfaceLaws(const GlobalState& globals) {
  const Scene& scene = globals.surroundings;
  const std::vector<std::uint32_t> totals = surfaces_of_obstacles(globals);
  rows.reserve(wall_count + 1);
  for (std::uint32_t wall = 0; scene.box && wall < wall_count; ++wall)
    rows.push_back(
        {surface_material(scene, {.name = {}, .temperature = scene.box->wall_temperature[wall]}), wall});
  for (std::size_t divider = scene.obstacles.size(); divider < totals.size(); ++divider)
    rows.push_back({surface_material(scene, {}), totals[divider]});
  for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
    const ObstacleTraits& traits = scene.obstacles[index].traits;
    SurfaceLaw law{
        .material = surface_material(scene, traits), .totals = totals[index], .absorbs = traits.absorbs};
    if (traits.becomes) law.becomes = kind_index(scene, *traits.becomes);
    if (rows.empty() || rows.back() != law) rows.push_back(law);
    of_obstacles.push_back(std::uint32_t(rows.size() - 1));
  }
}

}  // namespace carom
