// Building, reading and converting scenes, and the collision rule.
#include "base/files/output_file.hpp"
#include "carom/examples.hpp"
#include "carom/save.hpp"
#include "carom/separate.hpp"
#include "module.hpp"
#include "scene/json/compose.hpp"

namespace carom::python {
namespace {

// A row per item. The package stacks the columns, so all have one length.
template <std::int64_t columns>
using Rows = nb::ndarray<const double, nb::shape<-1, columns>, nb::c_contig, nb::device::cpu>;

// The rows hold x, y, vx, vy, radius, mass and the three parts of the spin. Each list is empty, or has an
// entry per row.
Scene compose(const std::string& json, const Rows<9>& rows, bool with_masses,
              const std::vector<std::string>& kinds, const std::vector<std::string>& colors) {
  std::vector<Disk> disks(rows.shape(0));
  for (std::size_t i = 0; i < disks.size(); ++i) {
    disks[i] = {.position = {rows(i, 0), rows(i, 1)},
                .velocity = {rows(i, 2), rows(i, 3)},
                .radius = rows(i, 4),
                .mass = with_masses ? std::optional(rows(i, 5)) : std::nullopt,
                .appearance = {kinds.empty() ? "" : kinds.at(i), colors.empty() ? "" : colors.at(i)},
                .spin = {rows(i, 6), rows(i, 7), rows(i, 8)}};
  }
  return compose_scene(json, std::move(disks));
}

Scene fitted(const Scene& given, const Keywords& keywords) {
  const auto overrides = keywords.overrides();
  const bool mend = keywords.flag("separate");
  return Watch().without_gil([&] {
    Scene scene = overrides.empty() ? given : with_overrides(given, overrides);
    if (mend) {
      if (const Separation separation = separate(scene); separation.moved > 0)
        tell(to_message(separation).text);
      return scene;
    }
    try {
      check_listed_disks_fit(scene);
    } catch (const InputError& error) {
      refuse({"may_separate", "{cause}\nOr pass {@separate}, which mends overlaps with small moves.",
              error.message()},
             error.field());
    }
    return scene;
  });
}

Scene load(const Keywords& keywords) {
  const std::string source = keywords.required_path("source");
  const auto overrides = keywords.overrides();
  const ReadOptions reading = keywords.reading();
  return Watch().without_gil([&] { return load_scene(source, overrides, reading); });
}

Scene reseeded(const Scene& scene, const Keywords& keywords) {
  return with_seed(scene, keywords.count("seed").value_or(0));
}

void save_scene(const Scene& scene, const Keywords& keywords) {
  const std::string path = keywords.required_path("path");
  check_extension(path, ".json");
  write_file(path, to_json(scene));
}

std::size_t convert_file(const Keywords& keywords) {
  const std::string source = keywords.required_path("source");
  const std::string path = keywords.required_path("path");
  const auto overrides = keywords.overrides();
  const ReadOptions reading = keywords.reading();
  return Watch().without_gil([&] { return convert(source, path, overrides, reading); });
}

// The rows hold P, V1, V2, m1, m2 and the restitution; those of the result, the two new velocities.
nb::object collide_rows(const Rows<9>& rows) {
  std::vector<Velocities> after(rows.shape(0));
  for (std::size_t i = 0; i < after.size(); ++i) {
    try {
      after[i] = checked_collide({rows(i, 0), rows(i, 1)}, {rows(i, 2), rows(i, 3)}, {rows(i, 4), rows(i, 5)},
                                 rows(i, 6), rows(i, 7), rows(i, 8));
    } catch (const InputError& error) {
      refuse(after.size() > 1 ? Message{"in_pair", "pair {}: {cause}", i, error.message()} : error.message());
    }
  }
  return to_array<double>(std::move(after), {rows.shape(0), 2, 2});
}

nb::dict catalogue() {
  nb::dict titles;
  for (const Example& example : examples()) titles[to_str(example.name)] = example.title;
  return titles;
}

}  // namespace

void bind_scenes(nb::module_& module) {
  nb::class_<Scene>(module, "Scene")
      .def_static("compose", compose)
      .def_static("load", load)
      .def("fitted", fitted)
      .def("with_seed", reseeded)
      .def("to_json", [](const Scene& scene) { return to_str(to_json(scene)); })
      .def("save", save_scene)
      .def("title", [](const Scene& scene) { return to_str(scene.title); })
      .def("size", [](const Scene& scene) {
        std::uint64_t size = scene.disks.size();
        for (const Gas& gas : scene.gases) size += gas.disks;
        return size;
      });
  module.attr("default_radius") = Disk().radius;
  module.def("convert", convert_file).def("collide", collide_rows).def("examples", catalogue);
}

}  // namespace carom::python
