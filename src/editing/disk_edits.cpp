#include <algorithm>
#include <utility>

#include "editing/edits.hpp"
#include "editing/placing.hpp"
#include "editing/present.hpp"
#include "geometry/shapes.hpp"

namespace carom::editing {
namespace {

// Like the median disk, or sized for the scene if there is none.
Disk usual_disk(const Simulation& simulation, const Bounds& extent) {
  Disk disk;
  disk.radius = largest_coordinate(extent.max - extent.min) / 32;
  std::vector<std::pair<double, double>> sizes;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState each = simulation.disk(index);
    if (each.radius > 0 && each.mass != infinite_mass) sizes.emplace_back(each.radius, each.mass);
  }
  if (sizes.empty()) return disk;
  const auto median = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) / 2);
  std::nth_element(sizes.begin(), median, sizes.end());
  disk.radius = median->first;
  disk.mass = median->second;
  return disk;
}

}  // namespace

std::size_t index_of_disk(const Editor& editor, const JsonField& name) {
  const std::vector<std::uint32_t> names = disk_names(editor.timeline());
  const auto found = std::find(names.begin(), names.end(), name.whole());
  if (found == names.end()) refuse({"no_such_disk_now", "there is no disk {} at this time.", name.whole()});
  return found - names.begin();
}

void add_disk(Editor& editor, const JsonField& request) {
  const Simulation& simulation = editor.timeline().simulation();
  Disk disk = usual_disk(simulation, extent_of(simulation));
  disk.appearance = {request["kind"].text(), request["color"].text()};
  Vec2 wanted = request["position"].vector();
  const bool on_line = flag(request["on_line"]);
  if (on_line && simulation.size() > 0) wanted.y = simulation.disk(0).position.y;
  const std::optional<Vec2> place =
      Room(simulation, std::nullopt, disk.radius).near(wanted, disk.radius / 2, on_line);
  if (!place) refuse({"no_room_here", "there is no room for a disk here."});
  disk.position = *place;
  editor.change({Change::AddDisk{disk}});
}

void move_disk(Editor& editor, const JsonField& request) {
  const Simulation& simulation = editor.timeline().simulation();
  const std::size_t index = index_of_disk(editor, request["disk"]);
  Disk disk = simulation.listed_disk(index);
  const Room room(simulation, index, disk.radius);
  // A drag is redone from where it began, so the way to the pointer starts at the place last shown.
  const Vec2 last = request["from"] ? request["from"].vector() : disk.position;
  disk.position = room.approach(room.fits(last) ? last : disk.position, request["position"].vector(),
                                flag(request["on_line"]));
  editor.change({Change::SetDisk{.number = simulation.disk(index).number, .position = disk.position}});
}

void set_disk(Editor& editor, const JsonField& request) {
  const Simulation& simulation = editor.timeline().simulation();
  const std::size_t index = index_of_disk(editor, request["disk"]);
  Disk disk = simulation.listed_disk(index);
  for (int axis = 0; axis < 2; ++axis) {
    disk.position[axis] = request[axis == 0 ? "x" : "y"].optional_number().value_or(disk.position[axis]);
    disk.velocity[axis] = request[axis == 0 ? "vx" : "vy"].optional_number().value_or(disk.velocity[axis]);
  }
  Change::SetDisk values{.number = simulation.disk(index).number,
                         .radius = request["radius"].optional_number()};
  if (request["x"] || request["y"]) values.position = disk.position;
  if (const JsonField mass = request["mass"])
    values.mass = mass.is(JsonValue::Type::text) ? infinite_mass : mass.number();
  if (const JsonField spin = request["spin"]) values.spin = {disk.spin.x, disk.spin.y, spin.number()};
  if (!values.position && !values.radius && !values.mass && !values.spin)
    return editor.change({Change::SetVelocity{values.number, disk.velocity}});
  if (request["vx"] || request["vy"]) values.velocity = disk.velocity;
  editor.change({values});
}

void remove_disk(Editor& editor, const JsonField& request) {
  editor.change({Change::RemoveDisk{
      editor.timeline().simulation().disk(index_of_disk(editor, request["disk"])).number}});
}

// Each disk goes to the free place nearest its own x, on the middle line, and keeps its velocity along it.
void line_up(Editor& editor, const JsonField& /*request*/) {
  constexpr std::size_t most_on_a_line = 200;
  Scene scene = present_scene(editor.timeline(), {});
  const std::vector<Disk> disks = std::exchange(scene.disks, {});
  const std::vector<Bond> bonds = std::exchange(scene.bonds, {});
  const auto on_first_line = [&](const Disk& disk) {
    return disk.position.y == disks.front().position.y && disk.velocity.y == 0;
  };
  if (scene.gravity.y == 0 && std::all_of(disks.begin(), disks.end(), on_first_line)) return;

  const Bounds extent = extent_of(editor.timeline().simulation());
  const double height = scene.box       ? (extent.min.y + extent.max.y) / 2
                        : disks.empty() ? 0
                                        : disks[0].position.y;
  scene.gravity.y = 0;
  for (Disk disk : disks) {
    const std::optional<Vec2> place =
        Room(Simulation(scene), std::nullopt, disk.radius)
            .near({disk.position.x, height}, (extent.max.x - extent.min.x) / 24, true);
    if (!place || disks.size() > most_on_a_line) {
      refuse({"no_room_on_line", "these disks do not fit on one line. Delete some, or widen the box."});
    }
    disk.position = *place;
    disk.velocity.y = 0;
    scene.disks.push_back(disk);
  }
  scene.bonds = bonds;
  editor.restart(std::move(scene));
}

}  // namespace carom::editing
