#include "base/files/output_file.hpp"
#include "carom/examples.hpp"
#include "formats/scene_file.hpp"
#include "scene/validate/validate.hpp"
#include "session.hpp"

namespace carom::web {
namespace {

ReadOptions read_options(const JsonField& json) {
  ReadOptions options;
  if (!json) return options;
  options.radius = json["radius"].optional_number();
  options.mass = json["mass"].optional_number();
  options.temperature = json["temperature"].optional_number();
  options.separate = flag(json["separate"]);
  if (json["frame"]) options.frame = json["frame"].whole(INT32_MAX);
  if (const JsonField box = json["box"]) options.box = Bounds{box["min"].vector(), box["max"].vector()};
  if (const JsonField axes = json["periodic"]) options.periodic = {{axes.at(0).truth(), axes.at(1).truth()}};
  if (json["decimal"]) options.decimal_mark = json["decimal"].choice({"point", "comma"}) == 0 ? '.' : ',';
  const JsonField columns = json["columns"];
  for (std::size_t i = 0; columns && i < columns.size(); ++i) options.columns.push_back(columns.at(i).text());
  return options;
}

}  // namespace

Simulation open_file(const JsonField& request, std::string_view file, std::vector<Message>& notes) {
  const std::string name = request["name"].text();
  if (request["example"]) {
    const Example* example = find_example(name);
    if (example == nullptr) refuse({"no_such_example", "{}: there is no such example.", name});
    file = example->json;
  }
  if (extension_of(name) == ".carom") {
    refuse({"checkpoint_in_page", "{}: a page opens no checkpoints. Make a scene of it with carom convert.",
            name});
  }
  ReadOptions options = read_options(request["reading"]);
  options.format = request["reading"] ? "" : "json";  // a link holds nothing else
  options.note = [&](const Message& note) { notes.push_back(note); };
  const std::vector<Override> no_overrides;
  SceneFile source({name, file, options}, no_overrides);
  FileFrame frame = source.read(source.chosen_frame());
  check_fits_in_a_page(frame.scene);
  try {
    return Simulation(std::move(frame.scene));
  } catch (const InputError& error) {
    source.refuse_start(error, frame);
  }
}

}  // namespace carom::web
