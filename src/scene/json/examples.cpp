#include "carom/examples.hpp"

#include <algorithm>

#include "carom/scene_json.hpp"

namespace carom {
namespace {

Example make_example(const char* name, const char* subject, std::string_view json) {
  const Scene scene = parse_scene(json, name);
  return {name, scene.title, scene.description, json, subject};
}

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
#include "example_files.inc"  // made from examples/*.json by cmake/Examples.cmake
  };
  return all;
}

const Example* find_example(std::string_view name) {
  const std::vector<Example>& all = examples();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Example& each) { return each.name == name; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace carom
