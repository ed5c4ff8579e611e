#include "carom/examples.hpp"
#include "carom/scene_json.hpp"
#include "session.hpp"

namespace carom::web {

Simulation open_file(const JsonField& request, std::string_view file) {
  const std::string name = request["name"].text();
  if (request["example"]) {
    const Example* example = find_example(name);
    if (example == nullptr) throw InputError(name + ": there is no such example.");
    file = example->json;
  }
  Scene scene = parse_scene(file, name);
  check_size(scene);
  try {
    return Simulation(std::move(scene));
  } catch (const InputError& error) {
    throw locate(error, file, name);
  }
}

}  // namespace carom::web
